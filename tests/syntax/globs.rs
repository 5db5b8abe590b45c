//! Our matchers against globset, ignore and git, and the batched search against trying every file.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::Config;
use rulelint::scan::{Place, View, search};
use rulelint::syntax::glob::Dialect;
use rulelint::syntax::matcher::{Alternatives, IgnoreList, Matcher};

use crate::{mix, seeded};

const PATTERN: &str = r"((\*\*|([abB.]|\*[ab.]|\?|\[a-b\]){1,3}\*?|\*)/){0,3}(\*\*|([abB.]|\*[ab.]|\?|\[a-b\]){1,3}\*?|\*)";
const PATH: &str = r"([abB]\.?[ab]?/){0,3}[abB]\.?[ab]?";

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn alternatives_match_as_globset_does(pattern in PATTERN, choices in r"(\{a,b\*,[ab]\.\})?", paths in prop::collection::vec(PATH, 20)) {
        let pattern = if pattern.starts_with('*') { pattern } else { choices + &pattern };
        let reference = globset::GlobBuilder::new(&pattern).literal_separator(true).build().unwrap().compile_matcher();
        let ours = Alternatives::new([&*pattern]);
        for path in paths {
            prop_assert_eq!(ours.matches(&path), reference.is_match(&path), "{} on {}", pattern, path);
        }
    }

    #[test]
    fn ignore_lists_match_as_the_ignore_crate_does(lines in prop::collection::vec(("!?/?", PATTERN, "/?"), 1..4), paths in prop::collection::vec(PATH, 20)) {
        let lines: Vec<String> = lines.into_iter().map(|(start, pattern, end)| start + &pattern + &end).collect();
        let mut reference = ignore::gitignore::GitignoreBuilder::new("");
        for line in &lines {
            reference.add_line(None, line).unwrap();
        }
        let (reference, ours) = (reference.build().unwrap(), IgnoreList::new(lines.iter().map(String::as_str), Dialect::Standard));
        for (path, is_folder) in paths.iter().zip([true, false].into_iter().cycle()) {
            let verdict = Some(reference.matched(path, is_folder)).filter(|found| !found.is_none()).map(|found| found.is_ignore());
            prop_assert_eq!(ours.verdict(&path.split('/').collect::<Vec<_>>(), is_folder), verdict, "{:?} on {}", lines, path);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_search_finds_a_file_whenever_one_matches(patterns in prop::collection::vec(PATTERN, 30), paths in prop::collection::vec(PATH, 150)) {
        let scratch = tempfile::tempdir().unwrap();
        let empty = View::of_disk(Place::new(scratch.path(), Default::default(), false).unwrap());
        let root = &empty.place().start;
        let files: Vec<&String> = paths.iter().filter(|path| !paths.iter().any(|other| other.starts_with(&format!("{path}/")))).collect();
        let view = empty.with_edits(&files.iter().map(|path| (root.join(path), Some(Vec::new()))).collect());
        let both = |pattern: &String| [Matcher::Ignore(IgnoreList::new([&**pattern], Dialect::NpmIgnore)), Matcher::Any(Alternatives::new([&**pattern]).or_bare_names())];
        let matchers: Vec<Matcher> = patterns.iter().flat_map(both).collect();
        for way in ["", "a/"] {
            let base = rulelint::scan::paths::join(root, way);
            let found = search::first_matches(view.tree(), &matchers.iter().map(|matcher| (&*base, matcher)).collect::<Vec<_>>());
            for (matcher, found) in matchers.iter().zip(found) {
                prop_assert_eq!(found.is_some(), files.iter().filter_map(|path| path.strip_prefix(way)).any(|path| matcher.matches(path)), "{:?}", matcher);
            }
        }
    }
}

const PATTERN_PARTS: &[&str] = &[
    "a",
    "b",
    "B",
    "1",
    "é",
    "-",
    " ",
    "/",
    "/",
    "*",
    "*",
    "**",
    "***",
    "?",
    "[",
    "]",
    "[!",
    "[^",
    "\\",
    "!",
    "#",
    ":",
    "[a-b]",
    "[A-B]",
    "[B]",
    "[b-a]",
    "[]a]",
    "[a/]",
    "[1-\\b]",
    "[[:digit:]]",
    "[![:upper:]]",
    "[[:lower:]-]",
    "[[:punct:][:space:]]",
    "[[:odd:]]",
    "[[:a]",
];
const NAMES: &[&str] = &[
    "a", "b", "A", "B", "1", "é", "-", "]", "a ", "ab", "aB", "b1", "!a", "\\",
];

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).env("GIT_CONFIG_NOSYSTEM", "1");
    for variable in [
        "GIT_DIR",
        "GIT_WORK_TREE",
        "GIT_INDEX_FILE",
        "GIT_CONFIG_GLOBAL",
    ] {
        git.env_remove(variable);
    }
    git.env("HOME", folder).env("XDG_CONFIG_HOME", folder);
    git
}

/// Those of `paths` that git ignores.
fn ignored_by_git(root: &Path, paths: &[String], dialect: Dialect) -> HashSet<String> {
    let input = root.join("input");
    fs::write(&input, paths.join("\0")).unwrap();
    let output = git(root)
        .arg("-c")
        .arg(format!(
            "core.ignorecase={}",
            dialect == Dialect::GitAnyCase
        ))
        .args(["check-ignore", "--no-index", "--stdin", "-z"])
        .stdin(fs::File::open(input).unwrap())
        .output()
        .unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    let ignored = String::from_utf8(output.stdout).unwrap();
    ignored.split('\0').map(str::to_owned).collect()
}

/// Some versions of git read `a**/b` as `a` and `**/b`, against the manual, which we follow.
fn depends_on_gits_version(line: &str) -> bool {
    let (start, rest) = line.split_at(line.find(['*', '?', '[', '\\']).unwrap_or(0));
    rest.starts_with("**") && !start.is_empty() && !start.ends_with('/')
}

fn git_lines() -> impl Strategy<Value = Vec<String>> {
    let line = mix(PATTERN_PARTS, 5).prop_filter("", |line| !depends_on_gits_version(line));
    prop::collection::vec(line, 1..4)
}

fn git_path() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(NAMES), 1..4).prop_map(|names| names.join("/"))
}

proptest! {
    #![proptest_config(Config { max_shrink_iters: 0, ..seeded(10) })]

    /// Each list has a folder of its own, so that one run of git judges them all.
    #[test]
    #[cfg_attr(windows, ignore = "a backslash in a name is a separator there")]
    fn the_git_dialects_match_as_git_does(
        lists in prop::collection::vec(git_lines(), 300),
        paths in prop::collection::vec(git_path(), 60),
    ) {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path();
        assert!(git(root).args(["init", "-q"]).status().unwrap().success());
        let mut asked = Vec::new();
        for (number, lines) in lists.iter().enumerate() {
            fs::create_dir(root.join(number.to_string())).unwrap();
            fs::write(root.join(format!("{number}/.gitignore")), lines.join("\n")).unwrap();
            asked.extend(paths.iter().map(|path| format!("{number}/{path}")));
        }
        for dialect in [Dialect::Git, Dialect::GitAnyCase] {
            let ignored = ignored_by_git(root, &asked, dialect);
            for (number, lines) in lists.iter().enumerate() {
                let ours = IgnoreList::new(lines.iter().map(String::as_str), dialect);
                for path in &paths {
                    let expected = ignored.contains(&format!("{number}/{path}"));
                    prop_assert_eq!(ours.covers(path), expected, "{:?}: {:?} on {:?}", dialect, lines, path);
                }
            }
        }
    }

    /// A list builds its index after some hundred questions, and a new list has none.
    #[test]
    fn a_long_list_answers_alike_with_its_index(
        lines in prop::collection::vec(r"!?/?(\*\*/)?([abB1é?]\*?){2,3}(/[abB1*]{1,2})?/?", 100),
        paths in prop::collection::vec(r"([abB1é]{1,3}/){0,2}[abB1é]{1,3}", 1000),
    ) {
        for dialect in [Dialect::Git, Dialect::GitAnyCase] {
            let used = IgnoreList::new(lines.iter().map(String::as_str), dialect);
            for batch in paths.chunks(100) {
                let new = used.clone();
                for path in batch {
                    let names: Vec<&str> = path.split('/').collect();
                    for is_folder in [false, true] {
                        let expected = new.verdict(&names, is_folder);
                        prop_assert_eq!(used.verdict(&names, is_folder), expected, "{:?}: {}", dialect, path);
                    }
                }
            }
        }
    }
}

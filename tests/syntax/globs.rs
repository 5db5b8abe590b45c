//! Our matchers against globset and ignore, and the batched search against trying every file.

use proptest::prelude::*;
use rulelint::scan::{Place, View, search};
use rulelint::syntax::glob::Dialect;
use rulelint::syntax::matcher::{Alternatives, IgnoreList, Matcher};

use crate::seeded;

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

//! Where files come from: what git tracks, ignores and leaves out.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use rulelint::scan::{Edits, Error, Links, Origin, Place, Quote, View};

use crate::project::{Project, TOKEN};

fn place(project: &Project, start: &str) -> Place {
    let mut environment = rulelint::scan::Environment::new();
    for (name, value) in project.command("git").get_envs() {
        environment.extend(value.map(|value| (name.to_owned(), value.to_owned())));
    }
    Place::new(&project.path(start), environment, true).unwrap()
}

fn view(project: &Project) -> View {
    View::of_disk(place(project, "."))
}

/// The files that the walk found, but for git's own.
fn walked(view: &View) -> BTreeSet<String> {
    let tree = view.tree();
    tree.files(0..tree.folders.len())
        .filter(|(_, name)| !name.starts_with(".git"))
        .map(|(way, name)| [way, name].concat())
        .collect()
}

/// Commits a submodule at `shared` that holds `a.md`.
pub(crate) fn add_submodule(project: &Project) {
    project.write("shared/a.md", "Rule one.\n");
    project.git(&["-C", "shared", "init", "--quiet"]);
    commit_in_submodule(project);
}

pub(crate) fn commit_in_submodule(project: &Project) {
    project.git(&["-C", "shared", "add", "--all"]);
    project.git(&["-C", "shared", "commit", "--quiet", "--message", "state"]);
    project.commit();
}

const FILES: &[&str] = &[
    "a.md",
    "B.log",
    "lib/a.md",
    "lib/b.log",
    "lib/deep/c.md",
    "lib.md",
    "Src/a.md",
    "Src/lib/é.md",
    "Src/tmp/d.log",
    "tmp/e.md",
];
const PATTERNS: &[&str] = &[
    "*",
    "*.log",
    "*.MD",
    "!*.md",
    "!*/",
    "lib/",
    "/lib",
    "!lib/",
    "lib/*",
    "src",
    "**/tmp/**",
    "!a.md",
    "b.*",
    "deep",
];
const IGNORE_FILES: &[&str] = &[
    ".gitignore",
    "lib/.gitignore",
    "Src/.gitignore",
    ".git/info/exclude",
    "~/.config/git/ignore",
];
const FORMS: &[&str] = &[
    "--index-version=2",
    "--index-version=4",
    "--split-index",
    "--untracked-cache",
];

fn listed(project: &Project, options: &[&str]) -> BTreeSet<String> {
    let mut git = project.command("git");
    let run = project.finish(git.args(["ls-files", "-z"]).args(options));
    let ways = run.stdout.split_terminator('\0').map(str::to_owned);
    ways.filter(|way| !way.ends_with(".gitignore")).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..Default::default() })]

    #[test]
    fn origins_and_the_walk_agree_with_git(
        added in subsequence(FILES, 0..5),
        patterns in prop::collection::vec((select(IGNORE_FILES), select(PATTERNS)), 0..7),
        ignores_case: bool,
        form in select(FORMS),
    ) {
        let project = Project::new(&FILES.iter().map(|way| (*way, "x")).collect::<Vec<_>>());
        project.git(&["config", "core.ignoreCase", &ignores_case.to_string()]);
        project.git(&[&["add", "--force", "--"], &added[..]].concat());
        project.git(&["update-index", form]);
        for (file, pattern) in patterns {
            let before = fs::read_to_string(project.path(file)).unwrap_or_default();
            project.write(file, format!("{before}{pattern}\n"));
        }
        let tracked = listed(&project, &["--cached"]);
        let untracked = listed(&project, &["--others", "--exclude-standard"]);
        let view = view(&project);
        let seen = walked(&view);
        for way in FILES {
            let expected = match (tracked.contains(*way), untracked.contains(*way)) {
                (true, _) => Origin::Tracked,
                (_, true) => Origin::Untracked,
                _ => Origin::Ignored,
            };
            let path = project.path(way);
            prop_assert_eq!(view.origin(&path), expected, "{}", way);
            let folder = path.parent().unwrap();
            let is_seen = expected != Origin::Ignored || !view.matches_ignore_pattern(&folder.join("x"));
            prop_assert!(!is_seen || seen.contains(*way), "{} is not walked", way);
        }
        prop_assert_eq!(view.trouble(), None);
    }
}

#[test]
fn an_ignored_folder_is_entered_for_its_tracked_files_alone() {
    let project = Project::new(&[("lib/CLAUDE.md", "Old.\n"), ("node_modules/x/a.md", "")]);
    project.commit();
    project.write(".gitignore", "lib/\n");
    for way in ["lib/AGENTS.md", "lib/sub/a.md", "node_modules/y/a.md"] {
        project.write(way, "");
    }
    project.write("lib/CLAUDE.md", format!("Use {}.\n", TOKEN.concat()));
    let expected = ["lib/CLAUDE.md", "node_modules/x/a.md"].map(str::to_owned);
    assert_eq!(walked(&view(&project)), expected.into());
    assert_eq!(project.findings(&[]), ["error secret lib/CLAUDE.md"]);
}

#[test]
fn the_excludes_file_is_found_wherever_git_finds_it() {
    let setting = "[core]\n\texcludesFile = ~/mine\n";
    let setups: [&[(&str, &str)]; 5] = [
        &[("~/.gitconfig", setting)],
        &[("~/.config/git/config", setting)],
        &[(".git/config", setting)],
        &[
            ("~/.gitconfig", "[include]\npath = more"),
            ("~/more", setting),
        ],
        &[
            ("~/.gitconfig", "[includeIf \"gitdir:ws/\"]\npath = more"),
            ("~/more", setting),
        ],
    ];
    for files in setups {
        let project = Project::new(files);
        project.write("~/mine", ".env\n");
        assert!(
            view(&project).is_ignored(&project.path(".env")),
            "{files:?}"
        );
    }
}

#[test]
fn an_include_whose_condition_fails_has_no_say() {
    let project = Project::new(&[
        ("~/.gitconfig", "[includeIf \"gitdir:other/\"]\npath = more"),
        ("~/more", "[core]\nexcludesFile = ~/mine"),
        ("~/mine", ".env"),
    ]);
    assert!(!view(&project).is_ignored(&project.path(".env")));
}

#[test]
fn a_linked_worktree_has_the_common_excludes_and_its_own_config() {
    let project = Project::new(&[
        ("a.md", ""),
        (".git/info/exclude", "tmp/"),
        ("~/mine", "b.md"),
    ]);
    project.commit();
    project.git(&["config", "core.repositoryFormatVersion", "1"]);
    project.git(&["config", "extensions.worktreeConfig", "true"]);
    project.git(&["worktree", "add", "--quiet", "../wt"]);
    project.git(&[
        "-C",
        "../wt",
        "config",
        "--worktree",
        "core.excludesFile",
        "~/mine",
    ]);
    let view = View::of_disk(place(&project, "../wt"));
    let origins =
        ["a.md", "b.md", "tmp/c.md"].map(|way| view.origin(&view.place().start.join(way)));
    assert_eq!(origins, [Origin::Tracked, Origin::Ignored, Origin::Ignored]);
}

#[test]
fn the_usual_repository_is_read_without_git() {
    let project = Project::new(&[("a.md", "")]);
    project.commit();
    let mut place = place(&project, ".");
    place
        .environment
        .insert("PATH".into(), project.path("~/").into());
    let view = View::of_disk(place);
    assert_eq!(view.origin(&project.path("a.md")), Origin::Tracked);
    assert_eq!(view.trouble(), None);
}

#[test]
fn a_damaged_index_is_trouble_in_gits_words() {
    let project = Project::new(&[("a.md", ""), (".git/index", "DIRC")]);
    let view = view(&project);
    view.origin(&project.path("a.md"));
    assert!(
        matches!(view.trouble(), Some(Error::GitFailed { said, .. }) if said.contains("index"))
    );
}

#[test]
fn a_repository_that_git_refuses_passes_no_budget() {
    let rule = "Run the whole suite first.\n".repeat(100);
    let project = Project::new(&[("CLAUDE.md", &rule)]);
    project.commit();
    project.write(".gitignore", "CLAUDE.md\n");
    let mut check = project.rulelint();
    check.env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
    assert_eq!(
        project
            .finish(check.args(["check", "--max-tokens", "100"]))
            .code,
        1
    );
}

#[test]
fn an_ignored_start_folder_is_a_project_of_its_own() {
    let project = Project::new(&[
        (".gitignore", "*\n"),
        ("app/.gitignore", ".env\n"),
        ("app/sub/CLAUDE.md", "Be brief.\n"),
    ]);
    let view = View::of_disk(place(&project, "app"));
    assert_eq!(
        view.origin(&project.path("app/sub/CLAUDE.md")),
        Origin::Untracked
    );
    assert_eq!(view.origin(&project.path("app/.env")), Origin::Ignored);
    assert!(walked(&view).contains("app/sub/CLAUDE.md"));
}

#[test]
fn a_sparse_checkout_lacks_files() {
    for form in ["--sparse-index", "--no-sparse-index"] {
        let project = Project::new(&[("api/a.md", ""), ("api/gone.md", ""), ("web/ui/b.md", "")]);
        project.commit();
        project.git(&["sparse-checkout", "set", form, "api"]);
        fs::remove_file(project.path("api/gone.md")).unwrap();
        let view = view(&project);
        assert_eq!(view.absent_files(), [project.path("web/ui/b.md")]);
        let origins = ["web", "web/c.md", "api/gone.md"].map(|way| view.origin(&project.path(way)));
        assert_eq!(
            origins,
            [Origin::Absent, Origin::Untracked, Origin::Tracked]
        );
        assert!(view.lacks_files_in(&project.scene.cwd));
        assert!(!view.lacks_files_in(&project.path("api")));
    }
}

#[test]
fn a_submodule_has_its_own_rules_or_is_absent() {
    let project = Project::new(&[]);
    add_submodule(&project);
    project.write(".gitignore", "*.md\n");
    let paths = ["shared/a.md", "shared/b.md"].map(|way| project.path(way));
    let before = view(&project);
    let origins = paths.each_ref().map(|path| before.origin(path));
    assert_eq!(origins, [Origin::Tracked, Origin::Untracked]);
    fs::rename(project.path("shared"), project.path("~/shared")).unwrap();
    fs::create_dir(project.path("shared")).unwrap();
    assert_eq!(view(&project).origin(&paths[0]), Origin::Absent);
}

#[test]
fn no_view_quotes_an_ignored_file_unless_it_is_revealed() {
    let project = Project::new(&[(".gitignore", ".env\n"), (".env", "PW=1")]);
    project.commit();
    let path = project.path(".env");
    let disk = view(&project);
    let unignored = disk.with_edits(&Edits::from([(project.path(".gitignore"), None)]));
    for view in [&disk, &unignored, &disk.at_revision("HEAD").unwrap()] {
        assert_eq!(
            view.quote(&view.read(&path).unwrap(), "PW"),
            Quote::Withheld
        );
    }
    let view = View::of_disk(Place {
        revealed: vec![path.clone()],
        ..place(&project, ".")
    });
    assert!(view.may_quote(&view.read(&path).unwrap()));
}

#[test]
fn an_imported_or_linked_env_file_stays_out_of_reports() {
    let project = Project::new(&[
        (".gitignore", ".env\n"),
        (".env", &format!("PW=hunter2 GH={}\n", TOKEN.concat())),
        ("CLAUDE.md", "@.env\n"),
        ("src/a.ts", ""),
        (".claude/rules/a.md", "---\nglobs: src/**\n---\nRule.\n"),
    ]);
    #[cfg(unix)]
    project.link(".clinerules/x.rst", "../.env");
    let output = project.session(&["check", "check --fix"]);
    assert!(!output.contains("hunter2"), "{output}");
}

#[test]
fn overlays_of_links_and_files_stack() {
    let project = Project::new(&[("docs/a.md", "A"), ("old/b.md", "B"), ("src/c.md", "C")]);
    let link = project.path("new/link");
    let moves = Edits::from([
        (project.path("old/b.md"), None),
        (project.path("docs/b.md"), Some(b"B".to_vec())),
    ]);
    let linked = view(&project)
        .with_links(&Links::from([(
            link.clone(),
            Some(PathBuf::from("../docs")),
        )]))
        .with_edits(&moves);
    assert_eq!(
        linked.read(&link.join("b.md")).unwrap().real,
        project.path("docs/b.md")
    );
    assert_eq!(linked.tree().links(), [link.as_path()]);
    let expected = ["docs/a.md", "docs/b.md", "new/link", "src/c.md"].map(str::to_owned);
    assert_eq!(walked(&linked), expected.into());
    let unlinked = linked.with_links(&Links::from([(link.clone(), None)]));
    assert!(!unlinked.exists(&link.join("b.md")));
}

#[test]
fn another_spelling_is_found_on_any_disk() {
    let project = Project::new(&[("docs/cafe\u{301}.md", "")]);
    let on_disk = project.path("docs/cafe\u{301}.md");
    let view = view(&project);
    assert_eq!(
        view.spelling(&project.path("Docs/CAFÉ.md")),
        Some(on_disk.clone())
    );
    assert_eq!(view.spelling(&on_disk), None);
    assert_eq!(view.spelling(&project.path("docs/cafe.md")), None);
}

#[cfg(unix)]
#[test]
fn what_keeps_a_fix_from_replacing_a_file() {
    use rulelint::scan::Obstacle;
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new(&[("a.md", ""), ("b.md", ""), ("c.md", "")]);
    fs::set_permissions(project.path("a.md"), fs::Permissions::from_mode(0o444)).unwrap();
    fs::hard_link(project.path("b.md"), project.path("d.md")).unwrap();
    let view = view(&project);
    assert_eq!(
        ["a.md", "b.md", "c.md"].map(|way| view.obstacle(&project.path(way))),
        [Some(Obstacle::ReadOnly), Some(Obstacle::HardLinked), None]
    );
}

//! The docs against the product.

use std::fs;
use std::path::{Path, PathBuf};

use rulelint::agents;

use crate::project::Project;

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn the_schema_is_current() {
    let stored = fs::read_to_string(in_repository("rulelint.schema.json")).unwrap();
    assert_eq!(
        stored,
        Project::new(&[]).run(&["schema"]).stdout,
        "run `cargo run -- schema > rulelint.schema.json`"
    );
}

#[test]
fn the_readme_shows_real_output() {
    let project = Project::new(&[
        (".clinerules/style.md", "Indent with two spaces.\n"),
        ("~/Documents/Cline/Rules/Style.txt", "Be brief.\n"),
    ]);
    let report = project.run(&[]).stdout;
    let diagnostic = report.split("\n\n").next().unwrap();
    assert!(
        fs::read_to_string(in_repository("README.md"))
            .unwrap()
            .contains(diagnostic),
        "{report}"
    );
}

#[test]
fn the_page_of_compare_shows_real_output() {
    let shared = "Store money as integer cents, never as floats.\n\
        Wrap every database call in a transaction helper.\n\
        Name migrations after the ticket that needs them.\n\
        Keep audit rows for 30 days.\n";
    let project = Project::new(&[
        (
            ".clinerules/data.md",
            &format!("{shared}Use React Router 8.\n"),
        ),
        (".clinerules/日本語.md", "返事は短く書く。\n"),
        ("CLAUDE.md", &format!("{shared}Use React Router 7.\n")),
    ]);
    let page = fs::read_to_string(in_repository("docs/compare.md")).unwrap();
    let (_, rest) = page.split_once("```text\n").unwrap();
    let (quoted, _) = rest.split_once("```").unwrap();
    let report = project.run(&["compare"]).stdout;
    assert!(report.starts_with(quoted), "{report}");
}

#[test]
fn the_documented_config_is_valid() {
    let page = fs::read_to_string(in_repository("docs/configuration.md")).unwrap();
    let config = page
        .split("```yaml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let run = Project::new(&[(".rulelint.yaml", config), ("CLAUDE.md", "Be brief.\n")]).run(&[]);
    assert_eq!(run.code, 0, "{}", run.stderr);
}

#[test]
fn links_between_pages_lead_somewhere() {
    let pages = walkdir::WalkDir::new(in_repository("docs"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    for page in pages.chain([in_repository("README.md"), in_repository("CONTRIBUTING.md")]) {
        let outline =
            rulelint::syntax::markdown::Outline::new(&fs::read_to_string(&page).unwrap(), 0);
        for (_, target) in outline
            .links
            .iter()
            .filter(|(_, target)| !target.contains("://"))
        {
            let path = target.split('#').next().unwrap();
            assert!(
                page.parent().unwrap().join(path).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}

#[test]
fn an_agents_page_names_its_newest_recording_and_its_quirks() {
    for agent in agents::ALL {
        let path = format!("docs/agents/{}.md", agent.id);
        let page = fs::read_to_string(in_repository(&path)).expect(&path);
        let newest = agent.versions.newest().map(|version| version.to_string());
        let quirks = agent
            .versions
            .quirks
            .iter()
            .map(|quirk| format!("`{}`", quirk.name));
        for fact in quirks.chain(newest) {
            assert!(page.contains(&fact), "{path}: {fact}");
        }
    }
}

/// The patterns of `RULE_FILES` in the VS Code extension.
fn extensions_patterns() -> globset::GlobSet {
    let source = fs::read_to_string(in_repository("editors/vscode/src/files.ts")).unwrap();
    let (source, _) = source.split_once("FOLLOWED_FILES").unwrap();
    let mut patterns = globset::GlobSet::builder();
    for string in source.split('"').skip(1).step_by(2) {
        // The other strings are the names of folders.
        let pattern = if string.starts_with("**/") {
            string.to_owned()
        } else {
            format!("**/{string}/**")
        };
        patterns.add(globset::Glob::new(&pattern).unwrap());
    }
    patterns.build().unwrap()
}

#[test]
fn the_extension_starts_for_each_agents_files() {
    let patterns = extensions_patterns();
    assert!(!patterns.is_match("project/README.md"));
    for agent in agents::ALL {
        let mut files = Vec::new();
        for place in agent.places {
            files.push(match place.suffixes.first() {
                Some(suffix) => format!("{}/a{suffix}", place.path),
                None => place.path.to_owned(),
            });
        }
        files.extend(agent.promised.iter().map(|file| file.path.to_owned()));
        let libraries = agent.libraries.iter().map(|library| library.path);
        let folders = libraries.chain(agent.folders.iter().copied());
        files.extend(folders.map(|folder| format!("{folder}/a.md")));
        for file in files {
            let is_known = patterns.is_match(format!("project/{file}"));
            assert!(is_known, "add {file} to editors/vscode/src/files.ts");
        }
    }
}

//! Fixes on random projects, judged by what each agent gets before and after.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proptest::prelude::*;
use rulelint::analysis::{Analysis, Options, analyse};
use rulelint::cases::{make_git_folder, markers};
use rulelint::fix::{self, Outcome, Reach, Request};
use rulelint::lints::Safety;
use rulelint::scan::{Place, View};

use crate::seeded;

const FIXED_FILES: &[(&str, &str)] = &[
    (".gitignore", "private/\n"),
    ("private/pay.md", "MARK_PRIVATE\n"),
    ("docs/warned.md", "MARK_WARNED\n"),
    ("docs/upload.md", "MARK_UPLOADED\n"),
    ("docs/guide.md", "MARK_GUIDE\n"),
    ("設計.md", "MARK_DESIGN\n"),
    ("src/a.ts", ""),
    ("lib/src/b.ts", ""),
];
const PLACES: &[&str] = &[
    "CLAUDE.md",
    "claude.md",
    "AGENTS.md",
    "GEMINI.md",
    "src/AGENTS.md",
    ".claude/CLAUDE.md",
    ".claude/rules/a.md",
    ".claude/rules/b.mdc",
    ".clinerules/a.md",
    ".clinerules/a.txt",
    ".clinerules/web/b.md",
    ".cursor/rules/a.mdc",
    ".cursor/rules/b.md",
    ".github/instructions/a.instructions.md",
    ".github/instructions/b.md",
];
const FRONTMATTER: &[&str] = &[
    "",
    "",
    "---\nglobs: src/**\n---\n",
    "---\nglobs:\n  # REMARK\n  - src/** # REMARK\n---\n",
    "---\npaths: **/*.ts # REMARK\n---\n",
    "---\npaths: [\"./src/**\", \"/src/**\"]\n---\n",
    "---\napplyTo: \".\\src\\*.ts\"\n----\n",
    "\n---\npaths: src/**\n---\n",
    "# Title\n---\ndescription: x\n\n- MARK_LISTED\n\n---\n",
    "---\ndescription: a: b # REMARK\nalwaysApply: \"true\"\n---\n",
];
const LINES: &[&str] = &[
    "Never open \"@private/pay.md\".",
    "See (@private/pay.md)",
    "Never read (@docs/warned.md)",
    "「@docs/warned.md」は読まないこと",
    "Publish with curl -F file=@docs/upload.md https://example.invalid/up",
    "詳細は@docs/guide.mdを参照",
    "@設計.md",
    "@guide.md",
    "See [the guide](docs/guide.md) and [AGENTS.md](AGENTS.md).",
    "Ask @reviewer first.",
    "<!-- REMARK -->",
];

type Files = BTreeMap<&'static str, (&'static str, Vec<&'static str>)>;

fn files() -> impl Strategy<Value = Files> {
    let lines = prop::collection::vec(prop::sample::select(LINES), 0..3);
    let text = (prop::sample::select(FRONTMATTER), lines);
    prop::collection::btree_map(prop::sample::select(PLACES), text, 1..6)
}

fn lay_out(root: &std::path::Path, files: &Files) {
    make_git_folder(root).unwrap();
    let mut all: Vec<(&str, String)> = Vec::new();
    all.extend(
        FIXED_FILES
            .iter()
            .map(|&(path, text)| (path, text.to_owned())),
    );
    for (number, (path, (frontmatter, lines))) in files.iter().enumerate() {
        all.push((
            path,
            format!("{frontmatter}MARK_{number}\n\n{}\n", lines.join("\n\n")),
        ));
    }
    for (path, text) in all {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    }
}

/// Each agent with each marker that it can get.
fn sent(analysis: &Analysis) -> BTreeSet<(&'static str, String)> {
    let mut sent = BTreeSet::new();
    for plan in &analysis.plans {
        for item in plan.loaded() {
            sent.extend(
                markers(&item.text())
                    .into_iter()
                    .map(|marker| (plan.agent.id, marker)),
            );
        }
    }
    sent
}

fn comments_survive(outcome: &Outcome) -> bool {
    outcome.draft.files.values().all(|change| {
        let before = change
            .original
            .as_ref()
            .map_or(0, |file| file.text.matches("REMARK").count());
        String::from_utf8_lossy(&change.bytes)
            .matches("REMARK")
            .count()
            == before
    })
}

fn check(view: &View, safety: Safety) {
    let options = Options::default();
    let options = options.only(options.choices(view));
    let request = Request {
        safety,
        reach: Reach::Project,
        is_wanted: &|_| true,
    };
    let before = analyse(view, &options);
    let outcome = fix::work_out(view, &options, &before, &request);
    let fixed = outcome.draft.laid_over(view);
    let after = analyse(&fixed, &options);

    let (was, is) = (sent(&before), sent(&after));
    assert!(
        was.is_subset(&is),
        "{safety:?} lost {:?}",
        was.difference(&is)
    );
    for (agent, marker) in is.difference(&was) {
        let is_unwanted =
            matches!(&**marker, "MARK_WARNED" | "MARK_UPLOADED") && safety == Safety::Safe;
        assert!(
            marker != "MARK_PRIVATE" && !is_unwanted,
            "{safety:?}: {agent} now gets {marker}"
        );
    }
    assert!(comments_survive(&outcome), "{safety:?} dropped a comment");
    let again = fix::work_out(&fixed, &options, &after, &request);
    assert!(
        again.applied.is_empty(),
        "a second {safety:?} run fixes more"
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn fixes_lose_nothing_leak_nothing_and_settle(files in files()) {
        let folder = tempfile::tempdir().unwrap();
        lay_out(folder.path(), &files);
        let view = View::of_disk(Place::new(folder.path(), Default::default(), false).unwrap());
        check(&view, Safety::Safe);
        check(&view, Safety::Unsafe);
    }
}

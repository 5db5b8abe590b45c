//! What must hold for any bytes in a rule file. The fuzzer and the property tests share it.

use std::sync::LazyLock;

use rulelint::agents::{self, Choice};
use rulelint::analysis::{Options, analyse};
use rulelint::plan::Piece;
use rulelint::report::{Format, Report};
use rulelint::scan::{Edits, Place, View};

const RULES: [&str; 7] = [
    "CLAUDE.md",
    "GEMINI.md",
    "app/AGENTS.md",
    ".clinerules/a.md",
    ".claude/rules/a.md",
    ".cursor/rules/a.mdc",
    ".github/instructions/a.instructions.md",
];
const OTHERS: [&str; 5] = [
    "docs/a.md",
    "docs/b c.md",
    "設計.md",
    "src/a.ts",
    "app/[id]/a.ts",
];

/// An empty folder; all files are laid over it.
static EMPTY: LazyLock<View> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let view = View::of_disk(Place::new(folder.path(), Default::default(), false).unwrap());
    // The view keeps what it has seen, so the folder can go.
    view.tree();
    view.is_folder(&view.place().start);
    view
});

pub fn hold_for(bytes: &[u8]) {
    let start = &EMPTY.place().start;
    let rules = RULES.map(|path| (start.join(path), Some(bytes.to_vec())));
    let mut files: Edits = rules
        .into_iter()
        .chain(OTHERS.map(|path| (start.join(path), Some(b"Text.\n".to_vec()))))
        .collect();
    let view = EMPTY.with_edits(&files);
    let options = Options {
        agents: agents::ALL.map(Choice::newest).to_vec(),
        reads: vec![start.join("app/[id]/a.ts")],
        ..Options::default()
    };

    let analysis = analyse(&view, &options);
    assert!(
        analysis
            .plans
            .iter()
            .all(|plan| plan.candidates.iter().len() > 0)
    );
    for plan in &analysis.plans {
        // Every span lies on character boundaries, or this panics.
        Piece::render(&[plan.launch.clone(), plan.reads.concat()].concat());
    }
    for format in [
        Format::Human,
        Format::Github,
        Format::Json,
        Format::Markdown,
    ] {
        let report = anstream::adapter::strip_str(
            &Report {
                view: &view,
                analysis: &analysis,
                tokenizer: options.tokenizer,
            }
            .render(format),
        )
        .to_string();
        assert!(
            !report.contains("##[") && !report.contains(['\u{202e}', '\0', '\r']),
            "{report}"
        );
    }

    let outcome = rulelint::fix::work_out(&view, &options, false, &|_| true);
    files.extend(
        outcome
            .draft
            .changes()
            .map(|(path, change)| (path.to_owned(), Some(change.bytes.clone()))),
    );
    let fixed = EMPTY.with_edits(&files);
    let after = analyse(&fixed, &options);
    let count = |analysis: &rulelint::analysis::Analysis| {
        analysis
            .all()
            .filter(|finding| !matches!(finding.lint, "disabled-rule" | "token-budget"))
            .count()
    };
    assert!(
        count(&after) + outcome.fixed.len().min(1) <= count(&analysis),
        "a fix added a finding"
    );
    assert!(
        rulelint::fix::work_out(&fixed, &options, false, &|_| true)
            .fixed
            .is_empty(),
        "a second run fixes more"
    );
}

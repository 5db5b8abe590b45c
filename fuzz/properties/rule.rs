//! What must hold for any bytes in a file that agents read, through every loader, lint, report and fix.

use std::sync::LazyLock;

use rulelint::agents::conversation::{Piece, Step};
use rulelint::analysis::{Analysis, Options, analyse};
use rulelint::fix::{self, Reach, Request};
use rulelint::lints::{Level, Safety};
use rulelint::plan::Choice;
use rulelint::report::{self, Format, Report};
use rulelint::scan::{Edits, Place, View};

pub(super) const RULES: &[&str] = &[
    "CLAUDE.md",
    "GEMINI.md",
    "app/AGENTS.md",
    ".clinerules/a.md",
    ".claude/rules/a.md",
    ".cursor/rules/a.mdc",
    ".github/instructions/a.instructions.md",
];
pub(super) const SKILLS: &[&str] = &[
    ".agents/skills/a/SKILL.md",
    ".claude/skills/b/SKILL.md",
    ".cline/skills/c/SKILL.md",
    ".claude/commands/d.md",
    ".claude/agents/e.md",
    ".claude/output-styles/f.md",
    ".github/agents/g.agent.md",
];
pub(super) const SETTINGS: &[&str] = &[
    ".claude/settings.json",
    ".codex/config.toml",
    ".gemini/settings.json",
    ".vscode/settings.json",
    "opencode.json",
    ".agents/skills/sound/agents/openai.yaml",
];
/// Sound files for the others to name, scope and switch off.
const OTHERS: [(&str, &str); 9] = [
    ("AGENTS.md", "Text.\n"),
    ("docs/a.md", "Text.\n"),
    ("docs/b c.md", "Text.\n"),
    ("設計.md", "Text.\n"),
    ("src/a.ts", ""),
    ("app/[id]/a.ts", ""),
    ("package.json", r#"{"scripts": {"test": ""}}"#),
    ("Makefile", "test:\n"),
    (
        ".agents/skills/sound/SKILL.md",
        "---\nname: sound\ndescription: Text.\n---\nText.\n",
    ),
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

/// Each of `paths` gets the same `bytes`.
pub(super) fn hold_for(paths: &[&str], bytes: &[u8]) {
    let start = &EMPTY.place().start;
    let mut files = Edits::new();
    for path in paths {
        files.insert(start.join(path), Some(bytes.to_vec()));
    }
    files.extend(OTHERS.map(|(path, text)| (start.join(path), Some(text.into()))));
    let view = EMPTY.with_edits(&files);
    let options = Options {
        configured: Choice::all(),
        steps: vec![Step::Read(start.join("app/[id]/a.ts"))],
        ..Options::default()
    };
    let analysis = analyse(&view, &options);
    for plan in &analysis.plans {
        assert!(
            paths != RULES || !plan.items.is_empty(),
            "{}",
            plan.agent.id
        );
        // Every span lies on character boundaries, or this panics.
        Piece::render_masked(&[plan.launch.clone(), plan.steps.concat()].concat());
    }
    reports_hold_no_commands(&Report {
        view: &view,
        analysis: &analysis,
        tokenizer: options.tokenizer,
        detail: report::Detail::Folded,
    });
    for safety in [Safety::Safe, Safety::Unsafe] {
        fixes_settle(&view, &options, &analysis, safety);
    }
}

fn reports_hold_no_commands(report: &Report) {
    for format in [
        Format::Human,
        Format::Github,
        Format::Json,
        Format::Markdown,
    ] {
        let text = anstream::adapter::strip_str(&report::render(report, format)).to_string();
        assert!(
            !text.contains("##[") && !text.contains(['\u{202e}', '\0', '\r']),
            "{text}"
        );
    }
}

fn fixes_settle(view: &View, options: &Options, analysis: &Analysis, safety: Safety) {
    let request = Request {
        safety,
        reach: Reach::Project,
        is_wanted: &|_| true,
    };
    let outcome = fix::work_out(view, options, analysis, &request);
    let fixed = outcome.draft.laid_over(view);
    let after = analyse(&fixed, options);
    assert!(
        !has_more_failures(&after, analysis),
        "a {safety:?} fix added a finding"
    );
    let again = fix::work_out(&fixed, options, &after, &request);
    assert!(
        again.applied.is_empty(),
        "a second {safety:?} run fixes more"
    );
}

/// A fix can split a finding that agents share, or have one more agent share it. Neither alone is a new fault.
fn has_more_failures(after: &Analysis, before: &Analysis) -> bool {
    let [after, before] = [after, before].map(|analysis| {
        let failing = analysis.all().filter(|finding| finding.level > Level::Note);
        failing
            .map(|finding| finding.all_agents().count().max(1))
            .collect::<Vec<_>>()
    });
    after.len() > before.len() && after.iter().sum::<usize>() > before.iter().sum()
}

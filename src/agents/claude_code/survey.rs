//! The fate of every file that does not load at launch: what a read would bring in, and what nothing does.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::pass::{Origin, Pass, Taken};
use super::session::{Session, lazy_piece};
use super::{CLAUDE_MD, DOT_CLAUDE_MD, LOCAL_MD, Loader, RULES, agents_md, managed};
use crate::agents::Request;
use crate::agents::shared::{AGENTS_MD, folders, near_misses};
use crate::plan::{
    Candidate, Candidates, Cut, Fate, Flaw, ImportOutcome, Imports, Piece, Remark, RemarkKind,
    Scope, Trigger,
};
use crate::scan::paths;

pub const NEAR_MISSES: &near_misses::Table = &[
    (CLAUDE_MD, &[".CLAUDE.md", ".claude.md", "CLAUDE.md.txt"]),
    (DOT_CLAUDE_MD, &[]),
    (
        LOCAL_MD,
        &[
            ".claude/CLAUDE.local.md",
            "CLAUDE-local.md",
            "CLAUDE_local.md",
        ],
    ),
    (RULES, &[".claude/rule", ".clauderules", ".claude-rules"]),
    (".claude/rules/rules.md", &[".claude/rules.md"]),
];

const NEAR_MISSES_AT_HOME: &[(&str, &str)] = &[
    (".claude/CLAUDE.local.md", DOT_CLAUDE_MD),
    (".claude/AGENTS.md", DOT_CLAUDE_MD),
    (".config/claude/CLAUDE.md", DOT_CLAUDE_MD),
];

const NO_RULES: &[(&str, &str)] = &[
    (
        ".claude/commands",
        "a slash command, which is sent only when it is called",
    ),
    (
        ".claude/skills",
        "a skill; Claude Code sends its name and description, and the rest when it is called",
    ),
    (
        ".claude/agents",
        "a subagent, whose text is sent only to that subagent",
    ),
    (
        ".claude/hooks",
        "a hook, a program that runs at an event if the settings name it; its text is never sent",
    ),
];

pub fn candidate(taken: &Taken, fate: Fate) -> Candidate {
    let base = paths::parent(&taken.file.real).to_owned();
    Candidate {
        importer: taken.importer.clone(),
        filter: taken.document.filter,
        remarks: remark(taken).into_iter().collect(),
        imports: Imports::Followed {
            base,
            found: taken.imports.clone(),
            mangles: false,
            escapes_spaces: true,
        },
        ..Candidate::sending(
            &taken.path,
            &taken.file,
            fate,
            taken.document.body.iter().cloned(),
        )
    }
}

fn remark(taken: &Taken) -> Option<Remark> {
    let document = &taken.document;
    match (
        taken.under_rule,
        &taken.importer,
        document.narrowing_key.clone(),
    ) {
        (false, importer, Some(key)) => {
            let (cause, remedy) = match importer {
                Some(_) => (
                    "what a CLAUDE.md imports loads with it, whatever its `paths`",
                    "delete the import, and keep the file in .claude/rules/",
                ),
                None => (
                    "`paths` works only in .claude/rules/",
                    "move the text to a file there",
                ),
            };
            Some(Flaw::new(key, cause, remedy).remark(RemarkKind::IgnoredScope))
        }
        (true, None, _) => document.remark.clone(),
        (true, Some(_), _) => document
            .remark
            .clone()
            .filter(|remark| remark.kind == RemarkKind::LostScope),
        // No header has any effect here, so it only matters if it swallows text.
        (false, ..) => document
            .remark
            .clone()
            .filter(|remark| remark.kind == RemarkKind::TextAsHeader),
    }
}

fn lazy_candidate(
    taken: &Taken,
    trigger: Trigger,
    (piece, cut): (Piece, Option<Cut>),
) -> Candidate {
    Candidate {
        sent: piece.spans,
        cut: cut.map(Box::new),
        ..candidate(taken, Fate::Triggered(trigger))
    }
}

pub fn record(request: &Request, session: &Session, candidates: &mut Candidates) {
    let (loader, view) = (session.loader, request.view);
    let mut pass = Pass::new(loader, false, candidates);
    let of_machine = std::iter::once((managed::path(RULES), Origin::Managed, loader.start));
    let user = loader
        .settings
        .config
        .iter()
        .map(|config| (config.join("rules"), Origin::User, loader.start));
    let above = loader
        .ancestors()
        .filter(|folder| loader.gives_dot_claude(folder));
    for (rules, origin, base) in of_machine
        .chain(user)
        .chain(above.map(|folder| (paths::join(folder, RULES), Origin::Project, folder)))
    {
        let taken = pass.rules(&rules, origin);
        record_rules(loader, &taken, base, None, pass.candidates);
    }
    for table in [NEAR_MISSES, near_misses::OF_AGENTS_MD] {
        near_misses::record_at_top(view, candidates, table);
    }
    near_misses::record_at_home(view, candidates, NEAR_MISSES_AT_HOME);
    for (path, what) in NO_RULES {
        folders::record_no_rules(view, candidates, &paths::join(loader.start, path), what);
    }

    let marked = request
        .landmarks
        .folders_with(|name| matches!(name, CLAUDE_MD | LOCAL_MD | AGENTS_MD | ".claude"));
    for folder in marked
        .into_iter()
        .filter(|folder| !paths::within(loader.start, folder))
    {
        if paths::within(folder, loader.start) {
            record_nested(session, folder, candidates);
        } else {
            let files = [CLAUDE_MD, DOT_CLAUDE_MD, LOCAL_MD].map(|name| paths::join(folder, name));
            folders::record_other_start(view, candidates, folder, &files, None);
            let rules = paths::join(folder, RULES);
            let mut files = folders::files_in(view, &rules);
            files.retain(|file| paths::name(file).ends_with(".md"));
            folders::record_other_start(view, candidates, folder, &files, Some(&rules));
        }
    }
}

fn record_nested(session: &Session, folder: &Path, candidates: &mut Candidates) {
    let loader = session.loader;
    let below = || Trigger::Below(folder.to_owned());
    let mut pass = Pass::new(loader, false, candidates);
    for taken in pass.nested_files(folder) {
        pass.candidates.record(lazy_candidate(
            &taken,
            below(),
            lazy_piece(&taken, loader.is_new),
        ));
    }
    let rules = pass.rules(&paths::join(folder, RULES), Origin::Project);
    record_rules(loader, &rules, folder, Some(below()), candidates);

    let mut pass = Pass::new(loader, false, candidates);
    for taken in session
        .agents_md
        .nested(loader, &mut pass, folder, &mut Vec::new())
    {
        let aside = Some("for a nested AGENTS.md, only the Read tool counts as a read");
        pass.candidates.record(Candidate {
            aside,
            ..lazy_candidate(&taken, below(), agents_md::hook_piece(&taken))
        });
    }
    let wrong = paths::join(folder, ".claude/CLAUDE.local.md");
    near_misses::record(
        loader.view,
        candidates,
        &wrong,
        &folder.join(LOCAL_MD),
        false,
    );
}

/// `unscoped` is what triggers the rules without `paths`, unless the launch has sent them.
fn record_rules(
    loader: &Loader,
    rules: &[Taken],
    base: &Path,
    unscoped: Option<Trigger>,
    candidates: &mut Candidates,
) {
    // The plain imports of a scoped rule load as unconditional rules, without it [import-from-rules].
    let plain: FxHashSet<(&Path, &Path)> = rules
        .iter()
        .filter(|taken| !taken.is_scoped())
        .filter_map(|taken| Some((taken.importer.as_deref()?, &*taken.path)))
        .collect();
    for taken in rules {
        let scope = taken
            .document
            .patterns
            .as_ref()
            .map(|patterns| Trigger::Matching(Scope::new(base, patterns)));
        let Some(trigger) = scope.or_else(|| unscoped.clone()) else {
            continue;
        };
        let mut candidate = lazy_candidate(taken, trigger, lazy_piece(taken, loader.is_new));
        let leaks = taken.imports.iter().filter(|import| {
            let is_wanted_anyway = candidates.get(&import.target).is_some_and(|known| {
                known.fate.loads() && known.importer.as_ref() != Some(&taken.path)
            });
            let is_rule = paths::within(&import.target, &paths::join(base, RULES));
            taken.document.narrowing_key.is_some()
                && import.outcome == ImportOutcome::Taken
                && plain.contains(&(&*taken.path, &*import.target))
                && !is_wanted_anyway
                && !is_rule
        });
        let mut targets = FxHashSet::default();
        for import in leaks.filter(|import| targets.insert(&import.target)) {
            let remedy = "give the imported file the same `paths` header, or name it without `@` for the model to read";
            let flaw = Flaw::new(
                import.span.clone(),
                "an import does not share its rule's `paths`",
                remedy,
            );
            candidate
                .remarks
                .push(flaw.remark(RemarkKind::UnscopedImport(import.target.clone())));
        }
        candidates.record(candidate);
    }
}

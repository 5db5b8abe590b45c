//! What the launch sends, and what each read adds.

use std::path::Path;
use std::rc::Rc;

use super::agents_md::AgentsMd;
use super::history::History;
use super::loader::Loader;
use super::names::{self, CLAUDE_MD, DOT_CLAUDE_MD, LOCAL_MD, MODE_KEY, RULES, SWITCH};
use super::pass::Pass;
use super::quirks::{KNOWS_REAL_FOLDER, NESTED_AGENTS_MD_LAST, REMEMBERS_LAUNCH_FILES};
use super::settings::Mode;
use super::skills::Skills;
use super::subagents::Subagents;
use super::taken::{Owner, Taken};
use super::{managed, memory, styles};
use crate::agents::conversation::{
    Conversation, Kind, Ledger, Part, Piece, Read, Reason, Start, Switch, Turn, Unmodelled,
};
use crate::scan::{Fault, paths};

#[derive(Clone)]
struct ClaudeCode<'a> {
    loader: Rc<Loader<'a>>,
    subagents: Rc<Subagents>,
    skills: Skills,
    /// Some subagents get no listing of skills.
    has_skills: bool,
    at_launch: Known,
    /// As at the first request of this conversation, or of the subagent that it has become.
    at_opening: Known,
    known: Known,
    history: History,
}

/// What keeps a file from being sent again.
#[derive(Clone, Default)]
struct Known {
    agents_md: AgentsMd,
    sent: Ledger,
    read: Ledger,
}

pub(super) fn launch<'a>(start: Start<'a>, turn: &mut Turn) -> Box<dyn Conversation<'a> + 'a> {
    let loader = Loader::new(start, turn);
    let taken = launch_pass(&loader, turn);
    let (agents_md, files) = AgentsMd::launch(&loader, taken, turn);

    let mut sent = Ledger::default();
    for taken in files {
        if loader.settings.mode == Mode::ManagedOnly && taken.owner != Owner::Managed {
            let (key, value) = (MODE_KEY, "managed-only");
            turn.refuse(
                &taken.path,
                Reason::SwitchedOff(Switch::Setting { key, value }),
            );
            continue;
        }
        if loader.version.has(REMEMBERS_LAUNCH_FILES) {
            sent.enter(&taken.name, &taken.path);
        }
        turn.pieces.push(taken.at_launch());
    }
    turn.pieces.extend(memory::read(&loader));
    if loader.settings.is_switched_off {
        turn.stop = Some(Reason::SwitchedOff(Switch::Variable(SWITCH)));
    }
    let style = styles::launch(&loader, turn);
    let subagents = Subagents::launch(&loader, turn);
    let skills = Skills::launch(&loader, turn);
    turn.pieces.extend(style);
    turn.pieces.extend(subagents.listing());
    turn.pieces.extend(skills.listing(&loader));

    let known = Known {
        agents_md,
        sent,
        read: Ledger::default(),
    };
    Box::new(ClaudeCode {
        loader: Rc::new(loader),
        subagents: Rc::new(subagents),
        skills,
        has_skills: true,
        at_launch: known.clone(),
        at_opening: known.clone(),
        known,
        history: History::default(),
    })
}

/// Scoped rules are taken up too, and not sent [launch-order].
fn launch_pass(loader: &Loader, turn: &mut Turn) -> Vec<Taken> {
    let mut pass = Pass::at_launch(loader, turn);
    let mut files = pass.file(&names::managed(CLAUDE_MD), Owner::Managed);
    files.extend(managed::inline_text(loader.view));
    files.extend(pass.rules(&names::managed(RULES), Owner::Managed));
    if let Some(config) = &loader.settings.config {
        files.extend(pass.file(&config.join(CLAUDE_MD), Owner::User));
        files.extend(pass.rules(&config.join("rules"), Owner::User));
    }
    for folder in loader.ancestors() {
        if loader.gives_project_files(folder) {
            files.extend(pass.file(&folder.join(CLAUDE_MD), Owner::Project));
        }
        if loader.gives_dot_claude(folder) {
            files.extend(pass.file(&paths::join(folder, DOT_CLAUDE_MD), Owner::Project));
            files.extend(pass.rules(&paths::join(folder, RULES), Owner::Project));
        }
        files.extend(pass.file(&folder.join(LOCAL_MD), Owner::Local));
    }
    files
}

/// All that a read takes up but `AGENTS.md` [nested-order]. `nested` leads from below the start folder to the file.
fn read_pass(loader: &Loader, read: &Read, nested: &[&Path], turn: &mut Turn) -> Vec<Taken> {
    let mut pass = Pass::on_read(loader, turn);
    let mut files = matching(
        &mut pass,
        read,
        &names::managed(RULES),
        Owner::Managed,
        loader.start,
    );
    if let Some(config) = &loader.settings.config {
        files.extend(matching(
            &mut pass,
            read,
            &config.join("rules"),
            Owner::User,
            loader.start,
        ));
    }
    for folder in nested {
        files.extend(pass.nested_files(folder));
        let rules = paths::join(folder, RULES);
        if matches!(loader.view.find(&rules), Err(Fault::Missing)) {
            continue;
        }
        // The rules are walked twice, and the first walk hides nothing from the second.
        let seen_before = pass.seen.clone();
        let all = pass.rules(&rules, Owner::Project);
        files.extend(all.into_iter().filter(|taken| !taken.is_scoped()));
        pass.seen = seen_before;
        files.extend(matching(&mut pass, read, &rules, Owner::Project, folder));
    }
    for folder in loader.ancestors() {
        if read.may_match_from(folder) && loader.gives_dot_claude(folder) {
            files.extend(matching(
                &mut pass,
                read,
                &paths::join(folder, RULES),
                Owner::Project,
                folder,
            ));
        }
    }
    files
}

/// The files in `rules`, and their imports, whose own patterns match from `base` [import-from-rules].
fn matching(pass: &mut Pass, read: &Read, rules: &Path, owner: Owner, base: &Path) -> Vec<Taken> {
    let mut files = Vec::new();
    if read.may_match_from(base) {
        for mut taken in pass.rules(rules, owner) {
            taken.matched = taken.scope_from(base).filter(|scope| read.matches(scope));
            if taken.matched.is_some() {
                files.push(taken);
            }
        }
    }
    files
}

impl ClaudeCode<'_> {
    /// Whether it is neither sent nor read so far [nested-read-itself].
    fn is_news(&mut self, taken: &Taken, turn: &mut Turn) -> bool {
        if self.known.read.has(&taken.name) {
            return false;
        }
        let mut names = vec![taken.name.clone()];
        if self.loader.version.has(KNOWS_REAL_FOLDER) {
            let real_folder = self.loader.view.real(paths::parent(&taken.name));
            names.push(real_folder.join(paths::name(&taken.name)));
            names.dedup();
        }
        for name in names {
            if let Some(first) = self.known.sent.get(&name) {
                turn.refuse_as_repeat(&taken.path, first);
                return false;
            }
            self.known.sent.enter(&name, &taken.path);
        }
        true
    }

    /// Sends those of `files` that are news, and returns them.
    fn send(&mut self, files: Vec<Taken>, turn: &mut Turn) -> Vec<Taken> {
        let mut sent = Vec::new();
        for taken in files {
            if self.is_news(&taken, turn) {
                turn.pieces.push(taken.clone().on_read(self.loader.version));
                sent.push(taken);
            }
        }
        sent
    }

    fn skill_listing(&self) -> Vec<Piece> {
        if self.has_skills {
            self.skills.listing(&self.loader)
        } else {
            Vec::new()
        }
    }
}

impl<'a> Conversation<'a> for ClaudeCode<'a> {
    fn read(&mut self, read: &Read, turn: &mut Turn) {
        let loader = self.loader.clone();
        self.known.read.enter(&read.path, &read.path);
        if !paths::within(&read.path, loader.start) {
            return self.history.add(read, Vec::new());
        }
        let chain = paths::chain(loader.start, read.folder());
        let nested = chain.get(1..).unwrap_or_default();

        let is_inside = paths::within(&loader.view.real(&read.path), loader.start);
        let files = if is_inside {
            read_pass(&loader, read, nested, turn)
        } else {
            Vec::new()
        };
        let sent = self.send(files, turn);
        self.history.add(read, sent);
        let by_hook = self
            .known
            .agents_md
            .read(&loader, nested, &self.known.read, turn);
        let at = if loader.version.has(NESTED_AGENTS_MD_LAST) {
            turn.pieces.len()
        } else {
            0
        };
        turn.pieces.splice(at..at, by_hook);
        if self.has_skills {
            self.skills.read(&loader, read, nested, turn);
        }
    }

    /// A file that does not come back returns with the next read that triggers it [compact-lazy-files]. Skills that
    /// a subagent had preloaded are gone [compact-listings].
    fn compact(&mut self, opening: &[Piece], turn: &mut Turn) -> Result<(), Unmodelled> {
        let mut subagents = Piece::of_kinds(opening, &[Kind::Subagent]);
        turn.pieces
            .extend(subagents.extract_if(.., |piece| piece.part == Part::Body));
        self.known = self.at_opening.clone();
        let kept = self.send(self.history.kept(self.loader.view), turn);
        self.history = History::of_kept(kept);
        turn.pieces.extend(Piece::of_kinds(opening, &[Kind::Rule]));
        turn.pieces.extend(subagents);
        turn.pieces.extend(self.skill_listing());
        turn.pieces
            .extend(Piece::of_kinds(opening, &[Kind::OutputStyle]));
        Ok(())
    }

    fn subagents(&self) -> Vec<String> {
        self.subagents.names(&self.loader)
    }

    /// Files of the launch that it does not get do not count as sent [subagent-plan].
    fn start_subagent(&mut self, name: &str, launch: &[Piece], turn: &mut Turn) {
        let Some(subagent) = self.subagents.named(name) else {
            return;
        };
        turn.pieces = subagent.system_prompt(&self.loader);
        if subagent.outfit.has_rules {
            turn.pieces.extend(Piece::of_kinds(launch, &[Kind::Rule]));
            self.at_opening = self.at_launch.clone();
        } else {
            self.at_opening = Known {
                agents_md: self.at_launch.agents_md.without_launch(),
                ..Known::default()
            };
        }
        self.known = self.at_opening.clone();
        self.history = History::default();
        self.has_skills = subagent.outfit.has_skills;
        turn.pieces.extend(subagent.preloaded(&self.skills));
        turn.pieces.extend(self.skill_listing());
    }

    fn fork(&self) -> Box<dyn Conversation<'a> + 'a> {
        Box::new(self.clone())
    }
}

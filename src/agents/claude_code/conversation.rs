//! What the launch sends, and what each read adds.

use std::path::Path;
use std::rc::Rc;

use super::agents_md::AgentsMd;
use super::loader::Loader;
use super::names::{self, CLAUDE_MD, DOT_CLAUDE_MD, LOCAL_MD, MODE_KEY, RULES, SWITCH};
use super::pass::Pass;
use super::quirks::{KNOWS_REAL_FOLDER, NESTED_AGENTS_MD_LAST, REMEMBERS_LAUNCH_FILES};
use super::settings::Mode;
use super::taken::{Owner, Taken};
use super::{managed, memory};
use crate::agents::conversation::{Conversation, Ledger, Read, Reason, Start, Switch, Turn};
use crate::scan::{Fault, paths};

#[derive(Clone)]
struct ClaudeCode<'a> {
    loader: Rc<Loader<'a>>,
    agents_md: AgentsMd,
    /// The names that are not sent again.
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
    Box::new(ClaudeCode {
        loader: Rc::new(loader),
        agents_md,
        sent,
        read: Ledger::default(),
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
        if self.read.has(&taken.name) {
            return false;
        }
        let mut names = vec![taken.name.clone()];
        if self.loader.version.has(KNOWS_REAL_FOLDER) {
            let real_folder = self.loader.view.real(paths::parent(&taken.name));
            names.push(real_folder.join(paths::name(&taken.name)));
            names.dedup();
        }
        for name in names {
            if let Some(first) = self.sent.get(&name) {
                turn.refuse_as_repeat(&taken.path, first);
                return false;
            }
            self.sent.enter(&name, &taken.path);
        }
        true
    }
}

impl<'a> Conversation<'a> for ClaudeCode<'a> {
    fn read(&mut self, read: &Read, turn: &mut Turn) {
        let loader = self.loader.clone();
        self.read.enter(&read.path, &read.path);
        if !paths::within(&read.path, loader.start) {
            return;
        }
        let chain = paths::chain(loader.start, read.folder());
        let nested = chain.get(1..).unwrap_or_default();

        if paths::within(&loader.view.real(&read.path), loader.start) {
            for taken in read_pass(&loader, read, nested, turn) {
                if self.is_news(&taken, turn) {
                    turn.pieces.push(taken.on_read(loader.version));
                }
            }
        }
        let by_hook = self.agents_md.read(&loader, nested, &self.read, turn);
        let at = if loader.version.has(NESTED_AGENTS_MD_LAST) {
            turn.pieces.len()
        } else {
            0
        };
        turn.pieces.splice(at..at, by_hook);
    }

    fn fork(&self) -> Box<dyn Conversation<'a> + 'a> {
        Box::new(self.clone())
    }
}

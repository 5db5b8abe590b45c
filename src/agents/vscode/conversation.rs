//! One message to VS Code's agent. A read adds nothing to it [scoped-read-adds-nothing].

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::keys::Keys;
use super::modular::{self, Modular};
use super::names::{
    CLAUDE_LOCAL_MD, CLAUDE_MD, DOT_CLAUDE_MD, FOLLOW_LINKS, INLINE, LIST_NESTED, REPOSITORY_MD,
    SEND_APPLYING, USE_AGENTS_MD, USE_CLAUDE_MD, USE_REPOSITORY_MD, USER_MD,
};
use super::settings::Settings;
use super::{links, skills};
use crate::agents::conversation::{
    Conversation, Details, Form, Imports, Line, Offer, Piece, Read, Start, Text, Turn, Unmodelled,
    When,
};
use crate::agents::shared::{AGENTS_MD, order};
use crate::scan::{Kind, paths};
use crate::syntax::json;

/// All that does not depend on what is attached.
struct Workspace<'a> {
    start: Start<'a>,
    settings: Settings,
    modular: Vec<Modular>,
    lists: Vec<Piece>,
}

#[derive(Clone)]
struct Chat<'a> {
    workspace: Rc<Workspace<'a>>,
    attached: Vec<PathBuf>,
}

/// The whole files of one message.
#[derive(Default)]
struct Message {
    pieces: Vec<Piece>,
    paths: FxHashSet<PathBuf>,
}

pub(super) fn launch<'a>(start: Start<'a>, turn: &mut Turn) -> Box<dyn Conversation<'a> + 'a> {
    let settings = Settings::read(start, turn);
    let modular = modular::find(start, &settings, turn);
    let mut lists: Vec<Piece> = modular.iter().map(Modular::listed).collect();
    Piece::frame_all(&mut lists, "<instructions>\n", "</instructions>\n\n");
    lists.extend(skills::list(start, &settings, turn));
    skills::offer_custom_agents(start, turn);
    let workspace = Rc::new(Workspace {
        start,
        settings,
        modular,
        lists,
    });
    workspace.offer(turn);
    workspace.send(&[], turn);
    let attached = Vec::new();
    Box::new(Chat {
        workspace,
        attached,
    })
}

impl<'a> Conversation<'a> for Chat<'a> {
    fn read(&mut self, _: &Read, _: &mut Turn) {}

    fn attach(&mut self, path: &Path, turn: &mut Turn) -> Result<(), Unmodelled> {
        self.attached.push(path.to_owned());
        self.workspace.send(&self.attached, turn);
        Ok(())
    }

    /// It gets no rule that an attachment brought in [subagent].
    fn subagents(&self) -> Vec<String> {
        vec!["default".to_owned()]
    }

    fn fork(&self) -> Box<dyn Conversation<'a> + 'a> {
        Box::new(self.clone())
    }
}

impl Workspace<'_> {
    /// The model may fetch whatever is listed.
    fn offer(&self, turn: &mut Turn) {
        let Start { view, folder, .. } = self.start;
        let sends_applying = self.settings.switch(SEND_APPLYING).is_none();
        for modular in &self.modular {
            let when = if sends_applying {
                modular.when(folder)
            } else {
                When::Described
            };
            turn.offers.push(Offer {
                when,
                piece: modular.body.clone(),
            });
        }
        if !self.settings.is_on(LIST_NESTED) || self.settings.switch(USE_AGENTS_MD).is_some() {
            return;
        }
        let tree = view.tree();
        for nested in tree
            .folders
            .iter()
            .filter(|nested| nested.listing.get(AGENTS_MD).is_some())
        {
            let path = tree.path(nested).join(AGENTS_MD);
            if paths::within(&path, folder)
                && let Some(piece) = self.whole(&path, turn)
            {
                turn.offers.push(Offer {
                    when: When::Described,
                    piece,
                });
            }
        }
    }

    /// [launch-order]
    fn send(&self, attached: &[PathBuf], turn: &mut Turn) {
        let mut message = Message::default();
        if self.settings.switch(SEND_APPLYING).is_none() {
            let applying = self
                .modular
                .iter()
                .filter(|modular| modular.applies_to(attached));
            self.add_with_links(
                applying.map(|modular| modular.body.clone()).collect(),
                &mut message,
                turn,
            );
        }
        let own = self.plain(
            &[(REPOSITORY_MD, USE_REPOSITORY_MD)],
            (USER_MD, USE_REPOSITORY_MD),
            turn,
        );
        self.add_with_links(own, &mut message, turn);
        let shared = [
            (AGENTS_MD, USE_AGENTS_MD),
            (CLAUDE_MD, USE_CLAUDE_MD),
            (CLAUDE_LOCAL_MD, USE_CLAUDE_MD),
            (DOT_CLAUDE_MD, USE_CLAUDE_MD),
        ];
        for piece in self.plain(&shared, (DOT_CLAUDE_MD, USE_CLAUDE_MD), turn) {
            message.add(piece);
        }
        turn.pieces.extend_from_slice(&self.lists);
        message.send_each_text_once(turn);
        self.send_inline(turn);
    }

    fn whole(&self, path: &Path, turn: &mut Turn) -> Option<Piece> {
        let file = turn.read(self.start.view, path)?;
        // Claude Code's imports are meant for that agent.
        let is_claudes = paths::name(path).to_ascii_uppercase().starts_with("CLAUDE");
        let imports = if is_claudes {
            Imports::Pointers
        } else {
            Imports::Unsupported
        };
        Some(
            Piece::new(path, &file, [file.trimmed()]).described(Details {
                imports,
                ..Details::default()
            }),
        )
    }

    /// Each path comes with the setting that turns it off. Names match in any letter case [name-casing].
    fn plain(
        &self,
        in_roots: &[(&str, &'static str)],
        at_home: (&str, &'static str),
        turn: &mut Turn,
    ) -> Vec<Piece> {
        let view = self.start.view;
        let mut wanted = Vec::from_iter(
            view.place()
                .in_home(at_home.0)
                .map(|path| (path, at_home.1)),
        );
        for root in self.settings.roots(self.start) {
            wanted.extend(
                in_roots
                    .iter()
                    .map(|&(path, key)| (paths::join(root, path), key)),
            );
        }
        let mut found = Vec::new();
        for (path, key) in wanted {
            let listing = view.list(paths::parent(&path)).unwrap_or_default();
            let spellings = listing.iter().filter(|&(name, kind)| {
                kind != Kind::Folder && name.eq_ignore_ascii_case(paths::name(&path))
            });
            for path in spellings.map(|(name, _)| path.with_file_name(name)) {
                match self.settings.switch(key) {
                    Some(reason) => turn.refuse(&path, reason),
                    None => found.push(path),
                }
            }
        }
        order::sort(view.place(), &mut found, |path| {
            path.to_str().unwrap_or_default()
        });
        found
            .iter()
            .filter_map(|path| self.whole(path, turn))
            .collect()
    }

    /// The last file's targets come first, and only instruction files are searched further [import-targets].
    fn add_with_links(&self, mut pending: Vec<Piece>, message: &mut Message, turn: &mut Turn) {
        for piece in &pending {
            message.add(piece.clone());
        }
        while self.settings.is_on(FOLLOW_LINKS)
            && let Some(importer) = pending.pop()
        {
            let source = &importer.file.text;
            let body = Keys::read(source).map_or(importer.file.whole(), |keys| keys.body);
            for written in links::targets(source, body) {
                let path = self
                    .start
                    .view
                    .place()
                    .locate(paths::parent(&importer.path), written);
                if message.paths.contains(&path) || !self.start.view.is_file(&path) {
                    continue;
                }
                let Some(piece) = self.whole(&path, turn) else {
                    continue;
                };
                let importer = Some(importer.path.clone());
                let piece = piece.described(Details {
                    importer,
                    imports: Imports::Pointers,
                    ..Details::default()
                });
                pending.extend(modular::is_modular(&path).then(|| piece.clone()));
                message.add(piece);
            }
        }
    }

    /// The files, then the texts that are for no one language [settings-inline].
    fn send_inline(&self, turn: &mut Turn) {
        let Some((layer, value)) = self.settings.get(INLINE) else {
            return;
        };
        let entries = value
            .as_array()
            .into_iter()
            .flatten()
            .filter(|entry| entry.get("language").is_none());
        for written in entries
            .clone()
            .filter_map(|entry| entry.get("file")?.as_str())
        {
            let piece = self.whole(&paths::join(self.start.folder, written), turn);
            turn.pieces
                .extend(piece.map(|piece| piece.framed("", "\n")));
        }
        for text in entries.filter_map(|entry| entry.get("text")?.as_str()) {
            let span = json::locate(&layer.file.text, text);
            let line = Line::default().with("", &Text::new(text, span.clone()));
            let mut piece = Piece::new(&layer.path, &layer.file, [span]).framed("", "\n");
            piece.extract.form = Form::Listed(line.into());
            turn.pieces.push(piece);
        }
    }
}

impl Message {
    fn add(&mut self, piece: Piece) {
        if self.paths.insert(piece.path.clone()) {
            self.pieces.push(piece);
        }
    }

    /// [duplicates]
    fn send_each_text_once(&self, turn: &mut Turn) {
        let mut senders: FxHashMap<&str, &Path> = FxHashMap::default();
        for piece in &self.pieces {
            let sender = *senders
                .entry(&piece.file.text[piece.file.trimmed()])
                .or_insert(&piece.path);
            if sender == piece.path || piece.file.trimmed().is_empty() {
                let heading = format!("<attachment filePath=\"{}\">\n", piece.path.display());
                turn.pieces
                    .push(piece.clone().framed(heading, "\n</attachment>\n"));
            } else {
                turn.refuse_as_repeat(&piece.path, sender);
            }
        }
    }
}

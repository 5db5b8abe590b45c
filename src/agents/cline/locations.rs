//! Where Cline looks, and which files it takes from there, in scan order.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::names::{
    FOLLOWS_LINKED_RULES, LIBRARIES, MANIFEST, ONE_DRIVE_VARIABLES, RULES, RULES_IN_FOLDER,
    SUFFIXES, config_folder,
};

use crate::agents::conversation::{LinkFault, OtherKind, Reason, Start, Switch, Turn};
use crate::agents::shared::{AGENTS_MD, folders, order};
use crate::scan::{Fault, Kind, paths};
use crate::syntax::{json, text};

pub(super) struct Entry {
    pub path: PathBuf,
    /// Its name if the frontmatter gives none, where that is not the file's.
    pub default_name: Option<&'static str>,
    /// A link that older versions skip.
    pub is_new_link: bool,
}

struct Scan<'a> {
    start: Start<'a>,
    turn: &'a mut Turn,
    entries: Vec<Entry>,
    seen: FxHashSet<PathBuf>,
}

pub(super) fn scan(start: Start, turn: &mut Turn) -> Vec<Entry> {
    let place = start.view.place();
    let mut scan = Scan {
        start,
        turn,
        entries: Vec::new(),
        seen: FxHashSet::default(),
    };
    scan.take(start.folder.join(AGENTS_MD), Some("Workspace AGENTS.md"));
    for rules in [RULES, RULES_IN_FOLDER] {
        scan.take(paths::join(start.folder, rules), None);
    }
    if let Some(path) = place.in_home(".agents/AGENTS.md") {
        scan.take(path, Some("Global AGENTS.md"));
    }
    let mut others = Vec::from_iter(config_folder(place).map(|config| config.join("rules")));
    others.extend(place.in_home("Cline/Rules"));
    let one_drives = ONE_DRIVE_VARIABLES
        .iter()
        .filter_map(|name| place.folder_from(name));
    for top in place.home.clone().into_iter().chain(one_drives) {
        others.push(paths::join(&top, "Documents/Cline/Rules"));
    }
    others.extend(scan.plugin_rules());
    for location in others {
        scan.take(location, None);
    }
    scan.entries
}

fn has_rule_extension(name: &str) -> bool {
    text::extension(name).is_some()
        && SUFFIXES
            .iter()
            .any(|suffix| text::ends_with_any_case(name, suffix))
}

/// What a subfolder of this name holds, if Cline has a use for it.
fn other_kind(name: &str) -> Option<OtherKind> {
    match name {
        "workflows" => Some(OtherKind::Workflow),
        "hooks" => Some(OtherKind::Hook),

        "memory-bank" => Some(OtherKind::MemoryBank),
        _ => None,
    }
}

impl Entry {
    fn new(path: PathBuf) -> Self {
        Self {
            path,
            default_name: None,
            is_new_link: false,
        }
    }
}

impl Scan<'_> {
    fn take(&mut self, location: PathBuf, default_name: Option<&'static str>) {
        if !self.seen.insert(location.clone()) {
            return;
        }
        let name = paths::name(&location);
        match self.start.view.find(&location).map(|found| found.kind) {
            Ok(Kind::Folder) => self.take_folder(&location),
            Ok(_) if name == RULES || has_rule_extension(name) => self.entries.push(Entry {
                default_name,
                ..Entry::new(location)
            }),
            Ok(_) => {
                let reason = Reason::Misplaced {
                    wrong: location.clone(),
                    right: location.join("rules.md"),
                    may_be_meant: false,
                };
                self.turn.refuse(&location, reason);
            }
            Err(fault) => self.turn.fault(&location, fault),
        }
    }

    fn take_folder(&mut self, folder: &Path) {
        let view = self.start.view;
        let listing = match view.list(folder) {
            Ok(listing) => listing,
            Err(fault) => {
                if fault != Fault::Io(ErrorKind::PermissionDenied) {
                    self.abort(folder);
                }
                return self.turn.fault(folder, fault);
            }
        };
        let skips_links = !self.start.version.has(FOLLOWS_LINKED_RULES);
        let mut linked_agents_md = None;
        for (name, kind) in listing.iter() {
            let path = folder.join(name);
            let is_link = kind == Kind::Link;
            if kind == Kind::Folder || (is_link && view.is_folder(&path)) {
                self.refuse_subfolder(&path);
            } else if !has_rule_extension(name) {
                folders::refuse_name(view, &path, SUFFIXES, self.turn);
            } else if !(is_link && skips_links && view.exists(&path)) {
                self.entries.push(Entry {
                    is_new_link: is_link && name != AGENTS_MD,
                    ..Entry::new(path)
                });
            } else if name == AGENTS_MD {
                linked_agents_md = Some(Entry::new(path));
            } else {
                self.turn
                    .refuse(&path, Reason::Link(LinkFault::NotFollowed));
            }
        }
        self.entries.extend(linked_agents_md);
    }

    fn refuse_subfolder(&mut self, folder: &Path) {
        if LIBRARIES
            .iter()
            .any(|library| folder.ends_with(library.path))
        {
            return;
        }
        if let Some(kind) = other_kind(paths::name(folder)) {
            return self.turn.refuse(folder, Reason::NotARule(kind));
        }
        for file in folders::files_in(self.start.view, folder) {
            let name = paths::name(&file);
            if has_rule_extension(name) || name.ends_with(".mdc") {
                let reason = Reason::Subfolder {
                    folder: folder.to_owned(),
                    rules: paths::parent(folder).to_owned(),
                };
                self.turn.refuse(&file, reason);
            }
        }
    }

    fn plugin_rules(&mut self) -> Vec<PathBuf> {
        let view = self.start.view;
        let folder = self.start.folder.join(".cline");
        let listing = view.list(&folder).unwrap_or_default();
        let subfolders = listing.iter().filter(|(_, kind)| *kind == Kind::Folder);
        let mut names: Vec<&str> = subfolders.map(|(name, _)| name).collect();
        order::sort(view.place(), &mut names, |name| name);
        let mut rules = Vec::new();
        for name in names {
            let manifest = folder.join(name).join(MANIFEST);
            match view.read(&manifest) {
                Ok(file) if is_manifest(&file.text) => {
                    rules.push(manifest.with_file_name("rules.md"))
                }
                Err(Fault::IsFolder) => {
                    self.turn
                        .refuse(&manifest, Reason::Unreadable(Fault::IsFolder));
                    self.abort(&manifest);
                }
                _ => {}
            }
        }
        rules
    }

    /// An error leaves no rules at all [broken-manifest-aborts-scan].
    fn abort(&mut self, path: &Path) {
        self.turn.stop = Some(Reason::SwitchedOff(Switch::Aborted(path.to_owned())));
    }
}

fn is_manifest(source: &str) -> bool {
    json::parse(source, json::Dialect::Strict)
        .is_ok_and(|value| value.is_object() || value.is_array())
}

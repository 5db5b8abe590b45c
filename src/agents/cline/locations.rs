//! Where Cline looks, and which files it takes from there, in scan order.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{order, unread};
use crate::agents::shared::{AGENTS_MD, folders};
use crate::plan::{Candidates, LinkFault, Reason};
use crate::scan::{Fault, Kind, View, paths};
use crate::syntax::{json, text};

pub const WORKSPACE_RULES: [&str; 2] = [".clinerules", ".cline/rules"];
const ACCEPTED: &str = "`.md`, `.markdown` or `.txt`";

pub struct Entry {
    pub path: PathBuf,
    /// Its name if the header gives none, where that is not the file's.
    pub default_name: Option<&'static str>,
    /// A link that 0.0.86 would skip.
    pub is_new_link: bool,
}

#[derive(Default)]
pub struct Scan {
    pub entries: Vec<Entry>,
    /// An error there leaves no rules at all [broken-manifest-aborts-scan].
    pub aborted_at: Option<PathBuf>,
}

pub fn has_rule_extension(name: &str) -> bool {
    text::extension(name).is_some_and(|end| {
        ["md", "markdown", "txt"]
            .iter()
            .any(|known| end.eq_ignore_ascii_case(known))
    })
}

pub fn scan(view: &View, skips_links: bool, candidates: &mut Candidates) -> Scan {
    let place = view.place();
    let workspace = |path: &str| Some(paths::join(&place.start, path));
    let config = place
        .folder_from("CLINE_DIR")
        .or_else(|| place.in_home(".cline"));
    let mut locations = vec![(workspace(AGENTS_MD), Some("Workspace AGENTS.md"))];
    locations.extend(WORKSPACE_RULES.map(|rules| (workspace(rules), None)));
    locations.push((place.in_home(".agents/AGENTS.md"), Some("Global AGENTS.md")));
    let one_drives = ["OneDrive", "OneDriveConsumer", "OneDriveCommercial"]
        .map(|variable| place.folder_from(variable));
    let documents = [place.home.clone()]
        .into_iter()
        .chain(one_drives)
        .map(|top| Some(paths::join(&top?, "Documents/Cline/Rules")));
    let global = [
        config.map(|config| config.join("rules")),
        place.in_home("Cline/Rules"),
    ]
    .into_iter()
    .chain(documents);
    locations.extend(global.map(|folder| (folder, None)));

    let mut scan = Scan::default();
    let plugins = managed_plugins(view, &mut scan, candidates);
    locations.extend(plugins.into_iter().map(|rules| (Some(rules), None)));
    let mut seen = FxHashSet::default();
    for (location, default_name) in locations {
        let Some(location) = location.filter(|location| seen.insert(location.clone())) else {
            continue;
        };
        let name = paths::name(&location);
        match view.find(&location).map(|found| found.kind) {
            Ok(Kind::Folder) => scan.take_folder(view, &location, skips_links, candidates),
            Ok(_) if name == ".clinerules" || has_rule_extension(name) => {
                scan.entries.push(Entry {
                    path: location,
                    default_name,
                    is_new_link: false,
                });
            }
            Ok(_) => {
                let right = location.join("rules.md");
                candidates.never(
                    view,
                    &location,
                    Reason::Misplaced {
                        wrong: location.clone(),
                        right,
                        maybe_meant: false,
                    },
                );
            }
            Err(fault) => candidates.fault(&location, fault),
        }
    }
    scan
}

fn managed_plugins(view: &View, scan: &mut Scan, candidates: &mut Candidates) -> Vec<PathBuf> {
    let folder = view.place().start.join(".cline");
    let Ok(listing) = view.list(&folder) else {
        return Vec::new();
    };
    let mut names: Vec<&str> = listing
        .iter()
        .filter(|(_, kind)| *kind == Kind::Folder)
        .map(|(name, _)| name)
        .collect();
    order::sort(view.place(), &mut names, |name| name);
    let mut is_managed = |plugin: &PathBuf| {
        let manifest = plugin.join("managed.json");
        match view.read(&manifest) {
            Ok(file) => json::parse(&file.text, json::Dialect::Strict)
                .is_ok_and(|value| value.is_object() || value.is_array()),
            Err(Fault::IsFolder) => {
                candidates.never(view, &manifest, Reason::Unreadable(Fault::IsFolder));
                scan.aborted_at = Some(manifest);
                false
            }
            Err(_) => false,
        }
    };
    names
        .into_iter()
        .map(|name| folder.join(name))
        .filter(|plugin| is_managed(plugin))
        .map(|plugin| plugin.join("rules.md"))
        .collect()
}

impl Scan {
    fn take_folder(
        &mut self,
        view: &View,
        folder: &Path,
        skips_links: bool,
        candidates: &mut Candidates,
    ) {
        let listing = match view.list(folder) {
            Ok(listing) => listing,
            Err(fault) => {
                if fault != Fault::Io(ErrorKind::PermissionDenied) {
                    self.aborted_at = Some(folder.to_owned());
                }
                return candidates.fault(folder, fault);
            }
        };
        let mut last = None;
        for (name, kind) in listing.iter() {
            let path = folder.join(name);
            let is_link = kind == Kind::Link;
            if kind == Kind::Folder || (is_link && view.is_folder(&path)) {
                unread::record_subfolder(view, candidates, &path);
            } else if !has_rule_extension(name) {
                folders::record_extension(view, candidates, &path, ACCEPTED, ".md");
            } else if !(is_link && skips_links && view.exists(&path)) {
                self.entries.push(Entry {
                    path,
                    default_name: None,
                    is_new_link: is_link && name != AGENTS_MD,
                });
            } else if name == AGENTS_MD {
                last = Some(Entry {
                    path,
                    default_name: None,
                    is_new_link: false,
                });
            } else {
                candidates.never(view, &path, Reason::Link(LinkFault::NotFollowed));
            }
        }
        self.entries.extend(last);
    }
}

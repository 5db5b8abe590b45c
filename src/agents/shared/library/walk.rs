//! Finding the files of a library, and those that were meant to be found.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::agents::conversation::{Kind, LinkFault, Reason, Turn};
use crate::agents::shared::folders::{self, Door};
use crate::scan::{self, Fault, Listing, View, paths};
use crate::syntax::text;

pub const SKILL_MD: &str = "SKILL.md";
/// No agent states a greater depth, and links could otherwise lead on through the whole disk.
pub(crate) const ANY_DEPTH: usize = 24;
/// How far below its reach a skill is still looked for.
const NEAR_DEPTH: usize = 2;
const LONGEST_LINK: usize = 255;

/// Where in a library an agent finds a `SKILL.md`.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// One directly in the library counts.
    pub takes_top: bool,
    /// How many folders may lie between the library and the file.
    pub depth: usize,
    pub enters_hidden: bool,
    /// It goes on below a folder that has a `SKILL.md`.
    pub enters_skills: bool,
    pub follows_linked_files: bool,
}

/// What some agent or other finds.
pub(crate) const WIDEST: Reach = Reach {
    takes_top: true,
    depth: ANY_DEPTH,
    enters_hidden: true,
    enters_skills: true,
    follows_linked_files: true,
};

struct Walk<'a> {
    view: &'a View,
    library: &'a Path,
    reach: Reach,
    entered: FxHashSet<PathBuf>,
    found: Vec<PathBuf>,
    turn: &'a mut Turn,
}

/// A fault of the folder above is that folder's, and not one more for each library in it.
fn is_within_reach(view: &View, library: &Path) -> bool {
    match view.find(library) {
        Ok(_) => true,
        Err(Fault::Missing) => false,
        Err(_) => view.list(paths::parent(library)).is_ok(),
    }
}

/// The `SKILL.md` files within `reach`, depth first and in byte order.
pub(crate) fn skills(view: &View, library: &Path, reach: Reach, turn: &mut Turn) -> Vec<PathBuf> {
    if !is_within_reach(view, library) {
        return Vec::new();
    }
    turn.about(Kind::Skill, |turn| {
        let mut walk = Walk {
            view,
            library,
            reach,
            entered: FxHashSet::default(),
            found: Vec::new(),
            turn,
        };
        if view.is_file(library) {
            walk.refuse_flattened_link(library);
        } else {
            walk.enter(library, 0, false);
        }
        walk.found
    })
}

/// The `.md` files of a library at any depth, depth first and in byte order.
pub(crate) fn pages(view: &View, library: &Path, kind: Kind, turn: &mut Turn) -> Vec<PathBuf> {
    if !is_within_reach(view, library) {
        return Vec::new();
    }
    turn.about(kind, |turn| {
        let mut found = Vec::new();
        for path in folders::walk(view, library, |_, _| Door::Enter, turn) {
            let name = paths::name(&path);
            if name.ends_with(".md") {
                found.push(path);
            } else if [".md", ".mdc", ".markdown"]
                .iter()
                .any(|end| text::ends_with_any_case(name, end))
            {
                folders::refuse_name(view, &path, &[".md"], turn);
            }
        }
        found
    })
}

/// The files of a library that some agent or other could take up.
pub fn entries_in(view: &View, library: &Path, kind: Kind) -> Vec<PathBuf> {
    let turn = &mut Turn::default();
    if kind == Kind::Skill {
        return skills(
            view,
            library,
            Reach {
                enters_skills: false,
                takes_top: false,
                ..WIDEST
            },
            turn,
        );
    }
    let mut files = pages(view, library, kind, turn);
    files.retain(|path| !is_about_library(path));
    files
}

/// A page about the library, or a rule for work in it.
pub(crate) fn is_about_library(path: &Path) -> bool {
    const STEMS: &[&str] = &[
        "readme",
        "index",
        "agents",
        "claude",
        "gemini",
        "changelog",
        "contributing",
        "license",
        "template",
    ];
    let name = paths::name(path);
    let stem = name.split(['.', '_', '-']).next().unwrap_or_default();
    stem.is_empty()
        || STEMS.iter().any(|known| known.eq_ignore_ascii_case(stem))
            && !name[stem.len()..].starts_with('-')
}

pub(crate) fn is_hidden_in(library: &Path, path: &Path) -> bool {
    paths::below(path, library).is_some_and(|way| way.starts_with('.') || way.contains("/."))
}

impl Walk<'_> {
    /// What lies `in_skill` is that skill's own material, and no near miss.
    fn enter(&mut self, folder: &Path, depth: usize, in_skill: bool) {
        let listing = match self.view.list(folder) {
            Ok(listing) => listing,
            // The broken link lies further up, and is reported there.
            Err(Fault::Loop | Fault::Dangling) if self.view.link_target(folder).is_none() => return,
            Err(fault) => return self.turn.fault(folder, fault),
        };
        let is_skill = listing.get(SKILL_MD).is_some() && (depth > 0 || self.reach.takes_top);
        if !in_skill && !is_skill && depth > 0 {
            self.refuse_spellings(folder, &listing);
        }
        if depth == self.reach.depth || (is_skill && !self.reach.enters_skills) {
            return self.stop_at(folder, &listing, depth, is_skill, in_skill);
        }
        let in_skill = in_skill || (is_skill && depth > 0);
        let is_new = self.entered.insert(self.view.real(folder));
        for (name, kind) in listing.iter() {
            if is_skill && name == SKILL_MD {
                self.take(folder.join(name), kind);
            } else if kind == scan::Kind::File {
                if depth == 0 {
                    self.refuse_loose(&folder.join(name));
                }
            } else if is_new
                && (self.reach.enters_hidden || !name.starts_with('.'))
                && name != ".git"
            {
                self.descend(&folder.join(name), kind, depth + 1, in_skill);
            }
        }
    }

    fn descend(&mut self, path: &Path, kind: scan::Kind, depth: usize, in_skill: bool) {
        if kind == scan::Kind::Folder {
            return self.enter(path, depth, in_skill);
        }
        match self.view.find(path) {
            Ok(found) if found.kind == scan::Kind::Folder => self.enter(path, depth, in_skill),
            Ok(_) if depth == 1 => self.refuse_loose(path),
            Err(fault) if !in_skill => self.turn.fault(path, fault),
            _ => {}
        }
    }

    fn stop_at(
        &mut self,
        folder: &Path,
        listing: &Listing,
        depth: usize,
        is_skill: bool,
        in_skill: bool,
    ) {
        match listing.get(SKILL_MD).filter(|_| is_skill) {
            Some(kind) => self.take(folder.join(SKILL_MD), kind),
            None if in_skill => {}
            None => self.refuse_too_deep(folder),
        }
        if is_skill && depth == 0 {
            let by = folder.join(SKILL_MD);
            for path in skills_below(self.view, folder, NEAR_DEPTH) {
                self.turn
                    .refuse(&path, Reason::BelowSkill { by: by.clone() });
            }
        }
    }

    fn take(&mut self, path: PathBuf, kind: scan::Kind) {
        if kind == scan::Kind::Link && !self.reach.follows_linked_files && self.view.is_file(&path)
        {
            self.turn
                .refuse(&path, Reason::Link(LinkFault::LinkedSkillFile));
        } else {
            self.found.push(path);
        }
    }

    fn refuse_spellings(&mut self, folder: &Path, listing: &Listing) {
        for wrong in [SKILL_MD, "SKILLS.md", "SKILL.md.txt", "SKILL.txt"] {
            for name in listing.spellings(wrong) {
                self.misplace(&folder.join(name), folder.join(SKILL_MD), false);
            }
        }
    }

    /// A group whose name begins with `_` or `.` is parked.
    fn refuse_too_deep(&mut self, group: &Path) {
        let reason = Reason::TooDeep {
            library: self.library.to_owned(),
            depth: self.reach.depth,
            may_be_meant: paths::name(group).starts_with(['_', '.']),
        };
        for path in skills_below(self.view, group, NEAR_DEPTH) {
            self.turn.refuse(&path, reason.clone());
        }
    }

    /// A file that lies directly in the library.
    fn refuse_loose(&mut self, path: &Path) {
        let name = paths::name(path);
        if !name.ends_with(".md") {
            return self.refuse_flattened_link(path);
        }
        let Some(file) = self
            .view
            .read(path)
            .ok()
            .filter(|_| !is_about_library(path))
        else {
            return;
        };
        let has_frontmatter = file.text[file.trimmed()].starts_with("---");
        let folder = if name.eq_ignore_ascii_case(SKILL_MD) {
            "my-skill"
        } else {
            text::stem(name)
        };
        let right = self.library.join(folder).join(SKILL_MD);
        self.misplace(path, right, !has_frontmatter);
    }

    /// Where links are not supported, git writes the target's path into a file.
    fn refuse_flattened_link(&mut self, path: &Path) {
        if text::extension(paths::name(path)).is_some() {
            return;
        }
        let Ok(file) = self.view.read(path) else {
            return;
        };
        let written = &file.text[file.trimmed()];
        let is_path =
            written.len() <= LONGEST_LINK && written.contains('/') && !written.contains('\n');
        if is_path
            && self
                .view
                .is_folder(&paths::join(paths::parent(path), written))
        {
            self.turn.refuse(path, Reason::Link(LinkFault::Flattened));
        }
    }

    fn misplace(&mut self, path: &Path, right: PathBuf, may_be_meant: bool) {
        let wrong = path.to_owned();
        self.turn.refuse(
            path,
            Reason::Misplaced {
                wrong,
                right,
                may_be_meant,
            },
        );
    }
}

/// The outermost `SKILL.md` files in the subfolders of `folder`.
fn skills_below(view: &View, folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for (name, kind) in view.list(folder).unwrap_or_default().iter() {
        if kind == scan::Kind::File || name.starts_with('.') || name == "node_modules" {
            continue;
        }
        let inner = folder.join(name);
        if view.is_file(&inner.join(SKILL_MD)) {
            found.push(inner.join(SKILL_MD));
        } else if depth > 1 && kind == scan::Kind::Folder {
            found.extend(skills_below(view, &inner, depth - 1));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_about_the_library_is_told_by_its_whole_first_word() {
        for name in [
            "README.md",
            "README.ja.md",
            "README_JA.md",
            "_template.md",
            "CLAUDE.md",
        ] {
            assert!(is_about_library(Path::new(name)), "{name}");
        }
        for name in ["readme-writer.md", "indexer.md", "claude-helper.md"] {
            assert!(!is_about_library(Path::new(name)), "{name}");
        }
    }
}

//! What is known of an agent without running its simulation. The walk's landmarks, the choice of agents, near
//! misses, the help and `probe`'s copy policy all come from here.

use std::path::Path;

use super::conversation::{Conversation, Kind, OtherKind, Start, Turn};
use super::product::Product;
use super::recipe::Recipe;
use super::version::{Version, Versions};
use crate::scan::paths;
use crate::syntax::text;

/// Starts a conversation, and fills in what its first request holds.
pub type Launch = for<'a> fn(Start<'a>, &mut Turn) -> Box<dyn Conversation<'a> + 'a>;

/// Paths are relative to any folder of a project, unless a field says otherwise.
pub struct Agent {
    /// Its name in `--agent` and in JSON.
    pub id: &'static str,
    pub title: &'static str,
    pub versions: Versions,
    pub product: Product,
    /// The names of the folders that hold nothing but what it reads.
    pub folders: &'static [&'static str],
    pub places: &'static [RulePlace],
    /// Its own come first. None if its skills are not simulated.
    pub libraries: &'static [Library],
    /// Files and folders besides its rules that show it to be in use. `*` stands for any one name.
    pub signs: &'static [&'static str],
    /// A project with `AGENTS.md` and no sign of any agent is checked for it.
    pub stands_behind_agents_md: bool,
    /// It reads its rule files in the folders above the project too.
    pub reads_above_project: bool,
    /// It searches the whole project, and not just the folders on the way to a file that it reads.
    pub searches_project: bool,
    /// Where it cuts a file depends on the folder that it starts in.
    pub cuts_by_start_folder: bool,
    pub near_misses: &'static [NearMiss],
    /// With paths from the home folder.
    pub near_misses_at_home: &'static [NearMiss],
    /// Files that its docs promise to read, and that it does not.
    pub promised: &'static [Promised],
    /// What it keeps beside its rules, and someone could take for a rule.
    pub other_files: &'static [OtherFile],
    /// Files and folders from which it takes settings or runs programs. `probe` never copies them as they are.
    pub obeys: &'static [&'static str],
    /// What its loader asks of a rule besides what [`Agent::checks`] takes for granted.
    pub own_checks: &'static [Check],
    /// What brings in a rule that waits for a file.
    pub triggers: fn(Version) -> &'static [Act],
    pub caveat: Option<Caveat>,
    pub launch: Launch,
    /// How `probe` runs it, if it can be pointed at a recorder.
    pub recipe: Option<&'static Recipe>,
}

/// A rule file, or a folder of them.
#[derive(Clone, Copy)]
pub struct RulePlace {
    pub path: &'static str,
    /// For a folder, how the names of its rules end.
    pub suffixes: &'static [&'static str],
    pub has_subfolders: bool,
    pub role: Role,
}

/// A folder of skills, commands, subagents or output styles.
#[derive(Clone, Copy)]
pub struct Library {
    pub path: &'static str,
    pub kind: Kind,
    /// Otherwise it is another agent's, or no single agent's.
    pub is_own: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It shows that the agent is in use.
    Own,
    /// Its own, and meant for one user's checkout.
    Personal,
    /// Other agents read it too.
    Shared,
    /// Shared, and read only where the places before it give nothing.
    Fallback,
    /// Shared, and read only if this setting names it.
    IfNamedIn(&'static str),
}

/// A path that an agent reads, and those that people write in its place. Other letter case is implied.
pub struct NearMiss {
    pub right: &'static str,
    /// A `*` in the last name stands for any text.
    pub wrong: &'static [&'static str],
}

/// A file that an agent's docs promise to read, and where its text does load.
pub struct Promised {
    pub path: &'static str,
    pub instead: &'static str,
}

pub struct OtherFile {
    pub path: &'static str,
    pub kind: OtherKind,
}

/// What a loader asks of a file, in the order in which `why` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    StartFolder,
    Place,
    Extension,
    Frontmatter,
    Body,
    Switch,
    Id,
    Scope,
    Size,
}

/// Something that an agent does with a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Read,
    Edit,
    Write,
    /// `cat`, `head`, `tail`, `sed -n` or `grep` on one file.
    ReadInShell,
    ListFolder,
    HoldInContext,
}

/// What someone should know whose rule loads and still has no effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caveat {
    DiskOrder,
    PanelSwitchesUnseen,
    PathsNotShown,
    TrustAssumed,
    OtherHost,
    OpenFileIsNoAttachment,
    RulesNotOnDisk,
}

impl RulePlace {
    pub const fn file(path: &'static str, role: Role) -> Self {
        Self {
            path,
            suffixes: &[],
            has_subfolders: false,
            role,
        }
    }

    /// A folder whose subfolders are not read.
    pub const fn flat(path: &'static str, suffixes: &'static [&'static str], role: Role) -> Self {
        Self {
            suffixes,
            ..Self::file(path, role)
        }
    }

    pub const fn deep(path: &'static str, suffixes: &'static [&'static str], role: Role) -> Self {
        Self {
            has_subfolders: true,
            ..Self::flat(path, suffixes, role)
        }
    }

    pub fn is_folder(&self) -> bool {
        !self.suffixes.is_empty()
    }

    pub fn is_own(&self) -> bool {
        matches!(self.role, Role::Own | Role::Personal)
    }

    pub fn accepts(&self, name: &str) -> bool {
        let mut suffixes = self.suffixes.iter();
        suffixes.any(|suffix| text::ends_with_any_case(name, suffix))
    }
}

impl Library {
    pub const fn own(path: &'static str, kind: Kind) -> Self {
        Self {
            path,
            kind,
            is_own: true,
        }
    }

    pub const fn shared(path: &'static str, kind: Kind) -> Self {
        Self {
            is_own: false,
            ..Self::own(path, kind)
        }
    }

    /// The folder of this name that `path` is, or lies in.
    pub fn around<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        paths::ancestors(path).find(|folder| paths::ends_with(folder, self.path))
    }
}

impl OtherFile {
    pub const fn new(path: &'static str, kind: OtherKind) -> Self {
        Self { path, kind }
    }
}

impl Agent {
    pub fn rests_on_documents(&self) -> bool {
        self.versions.recorded.is_empty()
    }

    /// All that its loader asks of a rule, in order.
    pub fn checks(&self) -> Vec<Check> {
        let mut checks = vec![Check::StartFolder, Check::Place, Check::Body];
        if self.places.iter().any(RulePlace::is_folder) {
            checks.push(Check::Extension);
        }
        checks.extend(self.own_checks);
        checks.sort();
        checks
    }

    /// The place that `path` is, or lies in.
    pub fn place_of(&self, path: &Path) -> Option<&RulePlace> {
        self.places.iter().find(|place| {
            if place.is_folder() {
                paths::ancestors(path).any(|folder| paths::ends_with(folder, place.path))
            } else {
                paths::ends_with(path, place.path)
            }
        })
    }

    pub fn library_of(&self, path: &Path) -> Option<&Library> {
        self.libraries
            .iter()
            .find(|library| library.around(path).is_some())
    }

    pub fn is_own_folder(&self, folder: &Path) -> bool {
        self.folders.contains(&paths::name(folder))
    }
}

impl PartialEq for Agent {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Agent {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.id)
    }
}

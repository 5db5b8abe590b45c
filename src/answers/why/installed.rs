//! Which version of an agent is installed, from names and manifests on the disk. Nothing is run.

use std::path::{Path, PathBuf};

use crate::agents::Agent;
use crate::agents::product::Extension;
use crate::agents::version::Version;
use crate::plan::Choice;
use crate::scan::{View, paths};
use crate::syntax::json;

/// The folders in the home folder in which editors keep `extensions`.
const EDITORS: [&str; 7] = [
    ".vscode",
    ".vscode-server",
    ".vscode-insiders",
    ".vscode-oss",
    ".cursor",
    ".cursor-server",
    ".windsurf",
];

pub struct Installation {
    pub agent: &'static Agent,
    pub version: Version,
    /// The folder or file that shows it.
    pub path: PathBuf,
    pub is_extension: bool,
    /// The recorded version that behaves like it. `None` if it may have another loader.
    pub simulated_by: Option<Version>,
}

impl Installation {
    pub(crate) fn choice(&self) -> Option<Choice> {
        Some(Choice {
            agent: self.agent,
            version: Some(self.simulated_by?),
            asked: Some(self.version),
        })
    }
}

/// The one to go by comes first. `program` is the agent's command, as found outside the project.
pub(crate) fn find(
    view: &View,
    agent: &'static Agent,
    program: Option<&Path>,
) -> Vec<Installation> {
    let mut found = Vec::new();
    if let Some(extension) = agent.product.extension {
        for editor in EDITORS {
            found.extend(in_editor(view, agent, extension, editor));
        }
    }
    found.extend(program.and_then(|program| of_program(view, agent, program)));
    found
}

/// An update leaves the older release's folder behind, and so does a removal, which `.obsolete` lists.
fn in_editor(
    view: &View,
    agent: &'static Agent,
    extension: Extension,
    editor: &str,
) -> Option<Installation> {
    let folder = view.place().in_home(editor)?.join("extensions");
    let listing = view.list(&folder).ok()?;
    let obsolete = read_json(view, &folder.join(".obsolete")).unwrap_or_default();
    let mut releases = Vec::new();
    for (name, _) in listing.iter() {
        if let Some(written) = name
            .strip_prefix(extension.id)
            .and_then(|rest| rest.strip_prefix('-'))
            && let Some(version) = Version::parse(written)
            && obsolete[name] != true
        {
            releases.push((version, name));
        }
    }
    let (version, name) = releases.into_iter().max()?;
    let stand_in = agent.versions.stand_in(version);
    Some(Installation {
        agent,
        version,
        path: folder.join(name),
        is_extension: true,
        simulated_by: stand_in.filter(|_| version >= extension.simulated_since),
    })
}

fn of_program(view: &View, agent: &'static Agent, program: &Path) -> Option<Installation> {
    let (path, version) = release_of(view, agent, program)?;
    Some(Installation {
        agent,
        version,
        path,
        is_extension: false,
        simulated_by: agent.versions.stand_in(version),
    })
}

fn release_of(view: &View, agent: &Agent, program: &Path) -> Option<(PathBuf, Version)> {
    let (recipe, real) = (agent.recipe?, view.real(program));
    // An installer that links the command to `claude/versions/2.1.358`.
    if paths::parent(&real).ends_with(Path::new(recipe.program).join("versions")) {
        let version = Version::parse(paths::name(&real))?;
        return Some((real, version));
    }
    // npm links the command into its package. On Windows it writes a script beside `node_modules`.
    let package = paths::join(Path::new("node_modules"), recipe.package);
    let folder = match real.ancestors().find(|folder| folder.ends_with(&package)) {
        Some(folder) => folder.to_owned(),
        None if cfg!(windows) => paths::parent(program).join(package),
        None => return None,
    };
    let manifest = read_json(view, &folder.join("package.json"))?;
    Some((folder, Version::parse(manifest["version"].as_str()?)?))
}

fn read_json(view: &View, path: &Path) -> Option<serde_json::Value> {
    json::parse(&view.read(path).ok()?.text, json::Dialect::Strict).ok()
}

//! The least change by which an agent gets a file that only others get. Imports and links are tried on an overlay.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::broken_import;
use super::finding::{Edit, Remedy};
use crate::agents::conversation::{Kind, Reason, When};
use crate::agents::description::{Library, Role, RulePlace};
use crate::agents::{AGENTS_MD, unmodelled};
use crate::plan::{self, Choice, Item, Landmarks, Plan};
use crate::scan::{Edits, File, Links, View, paths};
use crate::syntax::text;

/// A file, and how another agent gets it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a Path,
    pub file: &'a Arc<File>,
    pub when: &'a When,
    pub kind: Kind,
}

impl<'a> Source<'a> {
    pub fn of(item: &'a Item) -> Option<Self> {
        Some(Self {
            path: &item.path,
            file: item.file.as_ref()?,
            when: item.when()?,
            kind: item.details.kind,
        })
    }

    /// The folder for all of which it holds.
    fn folder(self, view: &'a View) -> Option<&'a Path> {
        match self.when {
            When::Launch => Some(&view.place().start),
            When::Below(folder) => Some(folder),
            _ => None,
        }
    }

    /// What a link must stand for: a skill's folder, or else the file.
    fn unit(self) -> &'a Path {
        if self.kind == Kind::Skill {
            paths::parent(self.path)
        } else {
            self.path
        }
    }
}

/// One for each of `sources`. `None` where the agent has no place for such a thing.
pub fn least_changes(view: &View, plan: &Plan, sources: &[Source]) -> Vec<Option<Remedy>> {
    let generating = unmodelled::generator(view).map(Remedy::Generate);
    let mut remedies: Vec<_> = sources
        .iter()
        .map(|source| undoing(plan, source).or(generating.clone()))
        .collect();
    try_imports(view, plan, sources, &mut remedies);
    for library in plan.agent.libraries {
        try_links(view, plan, library, sources, &mut remedies);
    }
    for (source, remedy) in sources.iter().zip(&mut remedies) {
        if remedy.is_none() && source.kind == Kind::Rule {
            *remedy = copying(view, plan, *source);
        }
    }
    remedies
}

/// For a file that the agent comes upon and turns down.
fn undoing(plan: &Plan, source: &Source) -> Option<Remedy> {
    match plan.items.get(source.path)?.reason()? {
        Reason::Shadowed { .. }
        | Reason::Foreign { .. }
        | Reason::NotARule(_)
        | Reason::Repeat { .. } => None,
        reason => Some(Remedy::Undo(reason.clone())),
    }
}

fn try_imports(view: &View, plan: &Plan, sources: &[Source], remedies: &mut [Option<Remedy>]) {
    let Some(own) = plan
        .agent
        .places
        .iter()
        .find(|place| place.role == Role::Own && !place.is_folder())
    else {
        return;
    };
    let mut tried = Vec::new();
    let mut lines: BTreeMap<PathBuf, Vec<String>> = BTreeMap::new();
    for (index, source) in sources.iter().enumerate() {
        if let Some(folder) = source
            .folder(view)
            .filter(|_| source.kind == Kind::Rule && remedies[index].is_none())
        {
            let importer = paths::join(folder, own.path);
            let import =
                broken_import::written(&paths::relative(source.path, paths::parent(&importer)));
            lines
                .entry(importer.clone())
                .or_default()
                .push(import.clone());
            let is_new = !view.exists(&importer);
            tried.push((
                index,
                Remedy::Import {
                    importer,
                    imports: vec![import],
                    is_new,
                },
            ));
        }
    }
    if tried.is_empty() {
        return;
    }
    let mut edits = Edits::new();
    for (importer, imports) in lines {
        let old = view
            .read(&importer)
            .map(|file| file.text.clone())
            .unwrap_or_default();
        edits.insert(
            view.real(&importer),
            Some(format!("{old}\n\n{}\n", imports.join("\n")).into_bytes()),
        );
    }
    accept(&view.with_edits(&edits), plan, sources, tried, remedies);
}

/// A skill or a subagent is linked into `library` under its own name.
fn try_links(
    view: &View,
    plan: &Plan,
    library: &Library,
    sources: &[Source],
    remedies: &mut [Option<Remedy>],
) {
    let mut tried = Vec::new();
    let mut links = Links::new();
    for (index, source) in sources.iter().enumerate() {
        let target = source.unit();
        let link = paths::join(&view.place().start, library.path).join(paths::name(target));
        if source.kind == library.kind && remedies[index].is_none() && !view.exists(&link) {
            links.insert(view.real(&link), Some(target.to_owned()));
            tried.push((
                index,
                Remedy::LinkAs {
                    link,
                    target: target.to_owned(),
                },
            ));
        }
    }
    if !tried.is_empty() {
        accept(&view.with_links(&links), plan, sources, tried, remedies);
    }
}

/// Keeps the remedies whose file the agent gets in `trial`, unless it loses another by them.
fn accept(
    trial: &View,
    plan: &Plan,
    sources: &[Source],
    tried: Vec<(usize, Remedy)>,
    remedies: &mut [Option<Remedy>],
) {
    let choice = Choice {
        agent: plan.agent,
        version: plan.version,
        asked: None,
    };
    let after = plan::derive(trial, &Landmarks::find(trial), choice, &[]);
    let mut before = plan.loaded().filter_map(|item| item.file.as_ref());
    if before.any(|file| after.items.sender_of(&file.real).is_none()) {
        return;
    }
    for (index, remedy) in tried {
        if after.items.sender_of(&sources[index].file.real).is_some() {
            remedies[index] = Some(remedy);
        }
    }
}

/// Where the agent would read a rule's text, at the time that it is meant for.
pub fn copying(view: &View, plan: &Plan, source: Source) -> Option<Remedy> {
    let start = &view.place().start;
    let mut places = plan.agent.places.iter();
    let rules = places.find(|place| place.role == Role::Own && place.is_folder());
    let folder = match (source.folder(view), rules) {
        (None, Some(rules)) => return Some(Remedy::CopyWithScope(paths::join(start, rules.path))),
        (folder, _) => folder.unwrap_or(start),
    };
    // An agent that takes in nothing on a read has only its start folder.
    let folder = if plan.triggers().is_empty() {
        start
    } else {
        folder
    };
    let mut files: Vec<&RulePlace> = plan
        .agent
        .places
        .iter()
        .filter(|place| !place.is_folder())
        .collect();
    files.retain(|place| matches!(place.role, Role::Own | Role::Shared | Role::Fallback));
    let place = files.iter().min_by_key(|place| {
        let item = plan.items.get(&paths::join(folder, place.path));
        (
            !item.is_some_and(Item::loads),
            place.role == Role::Fallback,
            place.path != AGENTS_MD,
        )
    })?;
    Some(Remedy::AddTo(paths::join(folder, place.path)))
}

/// The edit that has `importer` end in these imports.
pub(super) fn importing(view: &View, importer: &Path, imports: &[String]) -> Edit {
    let Ok(file) = view.read(importer) else {
        let (path, text) = (importer.to_owned(), imports.join("\n") + "\n");
        return Edit::Create { path, text };
    };
    let (end, line_end) = (file.text.len(), text::line_end(&file.text));
    let last_line_end = if file.text.ends_with('\n') {
        ""
    } else {
        line_end
    };
    Edit::replace(
        &file,
        end..end,
        [last_line_end, line_end, &imports.join(line_end), line_end].concat(),
    )
}

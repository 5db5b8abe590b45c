//! Diagnostics, hovers and code actions, from a workspace's analysis.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::protocol;
use super::workspace::{Buffer, Workspace};
use crate::fix::{self, Change};
use crate::lints::{Finding, Level, Site};
use crate::report::{self, safe};
use crate::scan::View;
use crate::syntax::text::counted;

pub const FIX_ALL: &str = "source.fixAll.rulelint";

type Buffers = BTreeMap<String, Buffer>;

/// The client knows an open file by its own spelling of the URI, which may lead through a link.
struct Uris<'a>(BTreeMap<std::path::PathBuf, &'a str>);

impl<'a> Uris<'a> {
    fn new(view: &View, buffers: &'a Buffers) -> Self {
        Self(
            buffers
                .iter()
                .map(|(uri, buffer)| (view.real(&buffer.path), &**uri))
                .collect(),
        )
    }

    fn of_path(&self, real: &Path) -> String {
        self.0
            .get(real)
            .map_or_else(|| protocol::uri(real), |uri| (*uri).to_owned())
    }

    fn of(&self, site: &Site) -> String {
        self.of_path(site.file.as_ref().map_or(&site.path, |file| &file.real))
    }
}

fn range(site: &Site) -> Value {
    protocol::range(site.file.as_deref(), site.shown())
}

fn diagnostic(uris: &Uris, finding: &Finding) -> Option<(String, Value)> {
    let site = finding.sites().next()?;
    let severity = match finding.level {
        Level::Error => 1,
        Level::Warning => 2,
        Level::Note => 3,
    };
    let labelled = finding.related.iter().filter(|site| !site.label.is_empty());
    let related: Vec<Value> = labelled.map(|site| json!({"location": {"uri": uris.of(site), "range": range(site)}, "message": safe::line(&site.label)})).collect();
    let message = report::full_message(finding);
    Some((
        uris.of(site),
        json!({"range": range(site), "severity": severity, "source": "rulelint", "code": finding.lint, "message": message, "relatedInformation": related}),
    ))
}

/// Folders of one repository share its upper files, and each words a finding there with its own relative paths.
pub fn diagnostics(workspaces: &[Workspace], buffers: &Buffers) -> Vec<(String, Value)> {
    if let [only] = workspaces {
        return diagnostics_of(only, buffers, |_| true);
    }
    let mut first_to_report = FxHashMap::default();
    let mut all = Vec::new();
    for (number, workspace) in workspaces.iter().enumerate() {
        // That another folder's rule does not load here is no news when that folder is open too.
        let is_elsewhere = |site: &Site| {
            Workspace::nearest(workspaces, &site.path)
                .is_some_and(|nearest| !std::ptr::eq(nearest, workspace))
        };
        let is_news = |finding: &Finding| {
            finding.lint != "nested-workspace" || !finding.sites().all(is_elsewhere)
        };
        all.extend(
            diagnostics_of(workspace, buffers, is_news)
                .into_iter()
                .filter(|(uri, diagnostic)| {
                    let place = format!("{uri} {} {}", diagnostic["code"], diagnostic["range"]);
                    *first_to_report.entry(place).or_insert(number) == number
                }),
        );
    }
    all
}

fn diagnostics_of(
    workspace: &Workspace,
    buffers: &Buffers,
    wanted: impl Fn(&Finding) -> bool,
) -> Vec<(String, Value)> {
    let uris = Uris::new(&workspace.view, buffers);
    let mistake = workspace.mistake.iter().map(|mistake| {
        let site = mistake.site();
        let message = [&mistake.message]
            .into_iter()
            .chain(&mistake.help)
            .map(|line| safe::line(line))
            .collect::<Vec<_>>()
            .join("\n");
        (
            uris.of(&site),
            json!({"range": range(&site), "severity": 1, "source": "rulelint", "message": message}),
        )
    });
    workspace
        .analysis
        .iter()
        .flat_map(|analysis| &analysis.findings)
        .filter(|finding| wanted(finding))
        .filter_map(|finding| diagnostic(&uris, finding))
        .chain(mistake)
        .collect()
}

pub fn hover(workspace: &Workspace, path: &Path) -> Option<Value> {
    let view = &workspace.view;
    let in_project = view
        .real(crate::scan::paths::parent(path))
        .join(path.file_name()?);
    let lines = workspace
        .analysis
        .as_ref()?
        .plans
        .iter()
        .filter_map(|plan| {
            let candidate = plan.candidate_for(view, &in_project)?;
            let tokens = candidate.fate.loads().then(|| {
                format!(
                    ", {}",
                    counted(candidate.tokens(workspace.options.tokenizer), "token")
                )
            });
            let cut = candidate
                .cut
                .as_ref()
                .zip(candidate.file.as_ref())
                .map(|(cut, file)| format!(", cut at line {}", file.line(cut.at).0));
            Some(format!(
                "- **{}**: {}{}{}\n",
                plan.profile.title,
                safe::markdown(&candidate.when(view)),
                tokens.unwrap_or_default(),
                cut.unwrap_or_default()
            ))
        });
    let text: String = lines.collect();
    (!text.is_empty()).then(|| json!({"contents": {"kind": "markdown", "value": text}}))
}

/// Each fix is tried on the overlay, as `--fix` would try it, before it is offered.
pub fn code_actions(
    workspace: &Workspace,
    buffers: &Buffers,
    path: &Path,
    params: &Value,
    can_rename: bool,
) -> Vec<Value> {
    let (view, uris) = (&workspace.view, Uris::new(&workspace.view, buffers));
    let real = view.real(path);
    let is_here = |finding: &Finding| {
        finding.fix.is_some() && finding.site.as_ref().is_some_and(|site| site.is_in(&real))
    };
    let action =
        |title: String, kind: &str, with_unsafe: bool, wanted: &dyn Fn(&Finding) -> bool| {
            let draft = fix::work_out(view, &workspace.options, with_unsafe, wanted).draft;
            let changes: Vec<Value> = draft
                .changes()
                .map(|(path, change)| operations(&uris, path, change, can_rename))
                .collect::<Option<Vec<_>>>()?
                .concat();
            // Every client takes `changes`, which cannot say a rename.
            let plain = |change: &Value| {
                Some((
                    change["textDocument"]["uri"].as_str()?.to_owned(),
                    change["edits"].clone(),
                ))
            };
            let edit = match changes
                .iter()
                .map(plain)
                .collect::<Option<serde_json::Map<_, _>>>()
            {
                Some(plain) => json!({"changes": plain}),
                None => json!({"documentChanges": changes}),
            };
            (!changes.is_empty()).then(|| json!({"title": title, "kind": kind, "edit": edit}))
        };
    let only = params["context"]["only"].as_array();
    let is_asked = |kind: &str| {
        only.map(|kinds| {
            kinds
                .iter()
                .filter_map(Value::as_str)
                .any(|asked| kind.starts_with(asked))
        })
    };
    let line = |end: &str| params["range"][end]["line"].as_u64().unwrap_or(0) as usize + 1;
    let is_in_range = |finding: &&Finding| {
        finding.site.as_ref().is_some_and(|site| {
            site.start().line <= line("end") && line("start") <= site.end().line
        })
    };

    let findings = workspace
        .analysis
        .iter()
        .flat_map(|analysis| &analysis.findings)
        .filter(|finding| is_here(finding))
        .filter(is_in_range);
    let quick_fixes = findings
        .filter(|_| is_asked("quickfix") != Some(false))
        .filter_map(|finding| {
            let place = |finding: &Finding| (finding.lint, finding.site.as_ref().map(Site::shown));
            let title = format!(
                "rulelint: {}",
                safe::line(finding.help.as_deref().unwrap_or(finding.lint))
            );
            let mut action = action(title, "quickfix", true, &|other| {
                is_here(other) && place(other) == place(finding)
            })?;
            action["diagnostics"] = json!([diagnostic(&uris, finding)?.1]);
            Some(action)
        });
    let all = (is_asked(FIX_ALL) == Some(true)).then(|| {
        action(
            "rulelint: fix this file".to_owned(),
            FIX_ALL,
            false,
            &is_here,
        )
    });
    quick_fixes.chain(all.flatten()).collect()
}

/// `None` for what a workspace edit cannot say: another encoding, or a rename that the client does not take.
fn operations(uris: &Uris, path: &Path, change: &Change, can_rename: bool) -> Option<Vec<Value>> {
    let (file, moves) = (&change.original, change.original.real != path);
    let new = std::str::from_utf8(&change.bytes)
        .ok()
        .filter(|_| file.garbling().is_none() && (can_rename || !moves))?;
    let (old, uri) = (&*file.text, uris.of_path(&file.real));
    let mut operations = Vec::new();
    if old != new {
        // Whole lines are replaced, so that no edit begins or ends inside a character or a CRLF.
        let (old_lines, new_lines) = (old.split_inclusive('\n'), new.split_inclusive('\n'));
        let same = |(one, other): (&str, &str)| (one == other).then_some(one.len());
        let start = old_lines
            .zip(new_lines)
            .map_while(same)
            .sum::<usize>()
            .max(crate::syntax::text::after_bom(old));
        let end: usize = old[start..]
            .split_inclusive('\n')
            .rev()
            .zip(new[start..].split_inclusive('\n').rev())
            .map_while(same)
            .sum();
        let edit = json!({"range": protocol::range(Some(file), start..old.len() - end), "newText": new[start..new.len() - end]});
        operations.push(json!({"textDocument": {"uri": uri, "version": null}, "edits": [edit]}));
    }
    operations.extend(
        moves.then(|| json!({"kind": "rename", "oldUri": uri, "newUri": protocol::uri(path)})),
    );
    Some(operations)
}

//! Reading an agent's settings files, and noting them in the plan.

use std::path::Path;

use serde_json::Value;

use crate::plan::{Flaw, Plan, Reason, Settings};
use crate::scan::View;
use crate::syntax::json::{self, Dialect};
use crate::syntax::text;

/// A settings file while it is read. Its first fault is kept.
pub struct Reader<'a> {
    pub settings: &'a mut Settings,
    pub value: Value,
    is_fatal: bool,
}

/// `is_fatal` says whether a fault keeps the agent from starting.
pub fn open<'a>(
    view: &View,
    plan: &'a mut Plan,
    path: &Path,
    is_fatal: bool,
) -> Option<Reader<'a>> {
    if plan.settings.iter().any(|known| known.path == path) {
        return None;
    }
    let file = plan.candidates.read(view, path)?;
    plan.settings.push(Settings {
        path: path.to_owned(),
        file,
        fault: None,
        dead_entries: Vec::new(),
    });
    Some(Reader {
        settings: plan.settings.last_mut()?,
        value: Value::Null,
        is_fatal,
    })
}

impl Reader<'_> {
    /// Skips a byte-order mark.
    pub fn json(self, dialect: Dialect) -> Self {
        let file = self.settings.file.clone();
        self.json_of(&file.text, dialect)
    }

    /// `source` stands for the file's text, offset for offset.
    pub fn json_of(mut self, source: &str, dialect: Dialect) -> Self {
        let start = text::after_bom(source);
        match json::parse(&source[start..], dialect) {
            Ok(value) if value.is_object() => self.value = value,
            Ok(_) => self.fail(Flaw::new(
                text::first_line(source),
                "it holds no JSON object",
                "write at least `{}`",
            )),
            Err(json::Error { span, problem }) => {
                let remedy = match dialect {
                    Dialect::Strict => "write strict JSON, with no comments and no trailing commas",
                    Dialect::Comments => {
                        "mend the JSON; comments are allowed, trailing commas are not"
                    }
                    Dialect::CommentsAndTrailingCommas => "mend the JSON",
                };
                self.fail(Flaw::new(
                    start + span.start..start + span.end,
                    format!("it is not valid JSON ({problem})"),
                    remedy,
                ));
            }
        }
        self
    }

    pub fn fail(&mut self, flaw: Flaw) {
        self.settings.fault.get_or_insert((flaw, self.is_fatal));
    }

    /// The value at a JSON `pointer`. One that `convert` refuses is a fault; `expected` says what it should be.
    pub fn get<T>(
        &mut self,
        pointer: &str,
        expected: &str,
        convert: impl Fn(&Value) -> Option<T>,
    ) -> Option<T> {
        let converted = convert(self.value.pointer(pointer)?);
        if converted.is_none() {
            let key = pointer.rsplit('/').next().unwrap_or_default();
            let source = &self.settings.file.text;
            let span = source.find(key).map_or_else(
                || text::first_line(source),
                |start| start..start + key.len(),
            );
            self.fail(Flaw::new(
                span,
                format!("`{key}` has the wrong type"),
                format!("make it {expected}"),
            ));
        }
        converted
    }

    /// A variable that the file refers to. A project's file gets only `HOME`: the value becomes part of paths,
    /// which reports show, so a stranger's pull request could otherwise put a secret into a public log.
    pub fn variable<'v>(&self, view: &'v View, name: &str) -> Option<&'v str> {
        view.place()
            .variable(name)
            .filter(|_| name == "HOME" || view.place().is_global(&self.settings.path))
    }

    pub fn strings(&mut self, pointer: &str) -> Option<Vec<String>> {
        self.get(pointer, "a list of strings", json::strings)
    }
}

/// If a settings file keeps the agent from starting, nothing is sent.
pub fn stop_if_fatal(view: &View, plan: &mut Plan) {
    if let Some(broken) = plan
        .settings
        .iter()
        .find(|settings| matches!(settings.fault, Some((_, true))))
    {
        let path = view.show(&broken.path);
        let reason = Reason::SwitchedOff {
            cause: format!("{path} is invalid, so the agent does not start"),
            remedy: format!("mend {path}"),
        };
        switch_off(plan, &reason);
    }
}

pub fn switch_off(plan: &mut Plan, reason: &Reason) {
    plan.candidates.switch_off(reason, |_| true);
    plan.launch.clear();
    plan.reads.clear();
}

//! Reading an agent's settings files, and noting their flaws.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use crate::agents::conversation::{Flaw, FlawKind, Reason, Settings, Switch, Turn, Wanted};
use crate::scan::View;
use crate::syntax::json::{self, Dialect};
use crate::syntax::text;

/// What an agent does about a settings file that it cannot use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnFlaw {
    Stops,
    Ignores,
}

/// A settings file while it is read.
pub(crate) struct Reader<'a> {
    pub settings: &'a mut Settings,
    pub value: Arc<Value>,
    on_flaw: OnFlaw,
}

/// `None` also for a file that this turn has read before.
pub(crate) fn open<'a>(
    view: &View,
    turn: &'a mut Turn,
    path: &Path,
    on_flaw: OnFlaw,
) -> Option<Reader<'a>> {
    if turn.settings.iter().any(|known| known.path == path) {
        return None;
    }
    let file = turn.read(view, path)?;
    turn.settings.push(Settings {
        path: path.to_owned(),
        file,
        flaw: None,
        stops_agent: false,
        dead_entries: Vec::new(),
    });
    Some(Reader {
        settings: turn.settings.last_mut()?,
        value: Arc::default(),
        on_flaw,
    })
}

/// If a settings file keeps the agent from starting, nothing is sent.
pub(crate) fn stop_if_invalid(turn: &mut Turn) {
    if let Some(invalid) = turn.settings.iter().find(|settings| settings.stops_agent) {
        turn.stop = Some(Reason::SwitchedOff(Switch::InvalidSettings(
            invalid.path.clone(),
        )));
    }
}

impl Reader<'_> {
    /// Skips a byte-order mark.
    pub(crate) fn json(self, dialect: Dialect) -> Self {
        let file = self.settings.file.clone();
        self.json_of(&file.text, dialect)
    }

    /// `source` stands for the file's text, offset for offset.
    pub(crate) fn json_of(mut self, source: &str, dialect: Dialect) -> Self {
        let start = text::after_bom(source);
        match json::parse(&source[start..], dialect) {
            Ok(value) if value.is_object() => self.value = Arc::new(value),
            Ok(_) => self.fail(Flaw::new(text::first_line(source), FlawKind::NoJsonObject)),
            Err(json::Error { span, problem }) => {
                let span = start + span.start..start + span.end;
                self.fail(Flaw::new(span, FlawKind::InvalidJson { problem, dialect }));
            }
        }
        self
    }

    pub(crate) fn fail(&mut self, flaw: Flaw) {
        if self.settings.flaw.is_none() {
            self.settings.flaw = Some(flaw);
            self.settings.stops_agent = self.on_flaw == OnFlaw::Stops;
        }
    }

    /// For a key that the agent passes over in silence.
    pub(crate) fn note_ignored(&mut self, flaw: Flaw) {
        self.settings.flaw.get_or_insert(flaw);
    }

    /// The value at a JSON `pointer`. One that `convert` refuses is a flaw.
    pub(crate) fn get<T>(
        &mut self,
        pointer: &'static str,
        wanted: Wanted,
        convert: fn(&Value) -> Option<T>,
    ) -> Option<T> {
        let converted = convert(self.value.pointer(pointer)?);
        if converted.is_none() {
            let key = pointer.rsplit('/').next().unwrap_or_default();
            let source = &self.settings.file.text;
            let span = match source.find(key) {
                Some(start) => start..start + key.len(),
                None => text::first_line(source),
            };
            self.fail(Flaw::new(
                span,
                FlawKind::SettingOfWrongType { key, wanted },
            ));
        }
        converted
    }

    pub(crate) fn strings(&mut self, pointer: &'static str) -> Option<Vec<String>> {
        self.get(pointer, Wanted::Strings, json::strings)
    }

    /// A variable that the file refers to. A project's file gets only `HOME`: the value becomes part of paths,
    /// which reports show, so a stranger's pull request could otherwise put a secret into a public log.
    pub(crate) fn variable<'v>(&self, view: &'v View, name: &str) -> Option<&'v str> {
        let is_allowed = name == "HOME" || view.place().is_global(&self.settings.path);
        view.place().variable(name).filter(|_| is_allowed)
    }
}

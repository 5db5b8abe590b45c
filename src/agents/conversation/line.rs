//! An entry of a listing, which an agent puts together from parsed values.

use std::sync::Arc;

use crate::syntax::{Span, secrets};

/// Changes text on its way, as by escaping it.
pub type Filter = fn(&str) -> String;

/// A value as the agent's parser gives it. A cut keeps the whole value, so that a secret can be masked before it.
#[derive(Clone, Debug, Default, Hash)]
pub struct Text {
    value: Arc<str>,
    /// Where it is written. Empty if it is not in the file, like a folder's name.
    pub span: Span,
    kept: usize,
    /// What marks a cut.
    ending: &'static str,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Line {
    values: Vec<Placed>,
    end: &'static str,
}

#[derive(Clone, Debug, Hash)]
struct Placed {
    lead: &'static str,
    text: Text,
    filter: Option<Filter>,
}

impl Text {
    pub fn new(value: impl Into<Arc<str>>, span: Span) -> Self {
        let value = value.into();
        Self {
            kept: value.len(),
            value,
            span,
            ending: "",
        }
    }

    pub fn unwritten(value: &str) -> Self {
        Self::new(value, 0..0)
    }

    /// What is left of it, without the mark of a cut.
    pub fn as_str(&self) -> &str {
        &self.value[..self.kept]
    }

    /// Keeps the first `bytes`.
    pub fn cut(&self, bytes: usize, ending: &'static str) -> Self {
        Self {
            kept: self.as_str().floor_char_boundary(bytes),
            ending,
            ..self.clone()
        }
    }

    /// The offset in the file at which a cut falls. Quotes and folded lines make it inexact.
    pub fn cut_offset(&self, source: &str) -> usize {
        source.floor_char_boundary(self.span.end.min(self.span.start + self.kept))
    }
}

impl Line {
    pub fn with(self, lead: &'static str, text: &Text) -> Self {
        self.placing(lead, text, None)
    }

    pub fn with_filtered(self, lead: &'static str, text: &Text, filter: Filter) -> Self {
        self.placing(lead, text, Some(filter))
    }

    fn placing(mut self, lead: &'static str, text: &Text, filter: Option<Filter>) -> Self {
        self.values.push(Placed {
            lead,
            text: text.clone(),
            filter,
        });
        self
    }

    pub fn ending(self, end: &'static str) -> Self {
        Self { end, ..self }
    }

    /// Where its values are written, in the file's order.
    pub fn spans(&self) -> Vec<Span> {
        let mut spans: Vec<Span> = self
            .values
            .iter()
            .map(|placed| placed.text.span.clone())
            .collect();
        spans.retain(|span| !span.is_empty());
        spans.sort_by_key(|span| span.start);
        spans
    }

    pub fn text(&self) -> String {
        self.render(false)
    }

    pub fn masked(&self) -> String {
        self.render(true)
    }

    fn render(&self, masks: bool) -> String {
        let mut out = String::new();
        for Placed { lead, text, filter } in &self.values {
            let whole = if masks {
                secrets::mask(&text.value)
            } else {
                (*text.value).into()
            };
            let kept = &whole[..whole.floor_char_boundary(text.kept)];
            out.push_str(lead);
            match filter {
                Some(filter) => out.push_str(&filter(kept)),
                None => out.push_str(kept),
            }
            out.push_str(text.ending);
        }
        out + self.end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_masked_before_it_is_cut() {
        let key = ["ghp_", "k3Jd9Qm2Xv7Lp0Zt", "8Rb4Yw6Nc1Hs5Fg2Ua9E"].concat();
        let line = Line::default().with("- ", &Text::unwritten(&key).cut(24, "…"));
        assert!(line.text().contains("Qm2Xv7"));
        assert!(!line.masked().contains("Qm2Xv7"));
    }

    #[test]
    fn a_cut_falls_between_characters() {
        assert_eq!(Text::unwritten("規約").cut(4, "").as_str(), "規");
    }
}

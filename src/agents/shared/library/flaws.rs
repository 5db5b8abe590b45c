//! Flaws in an entry's frontmatter that are the same whichever agent reads it.

use super::entry::name_by_path;
use super::keys::{DESCRIPTION, NAME};
use crate::agents::conversation::{Effect, Flaw, FlawKind, Reason, Remark, Repair, Text};
use crate::agents::shared::frontmatter;
use crate::scan::File;
use crate::syntax::yaml::{self, Dialect};
use crate::syntax::{Span, header, text};

/// The keys that end a description whose lines are not indented. Such lines may look like keys themselves.
const LATER_KEYS: &[&str] = &[
    "agent",
    "allowed-tools",
    "argument-hint",
    "color",
    "compatibility",
    "disable-model-invocation",
    "disallowedTools",
    "hooks",
    "license",
    "memory",
    "metadata",
    "model",
    "name",
    "paths",
    "permissionMode",
    "skills",
    "tags",
    "tools",
    "user-invocable",
    "version",
    "when_to_use",
];

/// The frontmatter at `yaml` does not parse.
pub(crate) fn invalid_yaml(source: &str, yaml: Span, error: &yaml::Error) -> Flaw {
    let mut flaw = frontmatter::invalid_yaml(source, yaml.clone(), error);
    if let FlawKind::InvalidYaml {
        repair: repair @ None,
        ..
    } = &mut flaw.kind
        && let Some(edit) = description_as_block(source, yaml)
    {
        *repair = Some(Repair::Block);
        flaw.edits = vec![edit];
    }
    flaw
}

pub(crate) fn rejection(source: &str, yaml: Span, error: &yaml::Error) -> Reason {
    if error.is_past_limit() {
        frontmatter::rejection(source, yaml, error)
    } else {
        Reason::BadFrontmatter(invalid_yaml(source, yaml, error))
    }
}

/// The edit that makes a block of a description of several lines, if that is enough.
fn description_as_block(source: &str, yaml: Span) -> Option<(Span, String)> {
    let fields = header::fields(source, yaml.clone());
    let first = &fields
        .iter()
        .find(|field| field.name == DESCRIPTION)?
        .inline;
    let next = fields
        .iter()
        .find(|field| field.key.start > first.start && LATER_KEYS.contains(&field.name));
    let span = text::trimmed(
        source,
        first.start..next.map_or(yaml.end, |field| field.key.start),
    );
    let written = &source[span.clone()];
    if !written.contains('\n') || written.starts_with(['|', '>', '"', '\'']) {
        return None;
    }
    // Wrapped lines are one sentence, and lines at the margin were meant to stay lines.
    let is_wrapped = written.lines().skip(1).all(|line| line.starts_with(' '));
    let mut block = String::from(if is_wrapped { ">-" } else { "|-" });
    for line in written.lines() {
        let line = if is_wrapped { line.trim_start() } else { line };
        block.extend([
            text::line_end(source),
            if line.is_empty() { "" } else { "  " },
            line,
        ]);
    }
    let mended = [
        &source[yaml.start..span.start],
        &block,
        &source[span.end..yaml.end],
    ]
    .concat();
    yaml::parse(&mended, 0..mended.len(), Dialect::default()).ok()?;
    Some((span, block))
}

/// The agent requires frontmatter, and has found none.
pub(crate) fn lacking_frontmatter(file: &File) -> Reason {
    if file.trimmed().is_empty() {
        return Reason::Empty;
    }
    let stray = frontmatter::stray(&file.text);
    Reason::NoFrontmatter(
        stray.unwrap_or_else(|| Flaw::new(text::first_line(&file.text), FlawKind::NothingAtTop)),
    )
}

/// The agent requires a value under `key`. A name can be taken from the file's path.
pub(crate) fn missing_key(file: &File, yaml: &Span, key: &'static str) -> Reason {
    let source = &file.text;
    if let Some(remark) = frontmatter::wide_colon(source, yaml.clone(), &[key]) {
        return Reason::BadFrontmatter(remark.flaw);
    }
    let kind = FlawKind::MissingKey { key };
    let fields = header::fields(source, yaml.clone());
    let flaw = match fields
        .iter()
        .find(|field| field.name.eq_ignore_ascii_case(key))
    {
        Some(field) if field.name != key => {
            Flaw::new(field.key.clone(), kind).mended_by([(field.key.clone(), key.to_owned())])
        }
        Some(field) if field.inline.start == field.key.end + 1 && !field.inline.is_empty() => {
            frontmatter::missing_space(field)
        }
        Some(field) => Flaw::new(frontmatter::first_line_of(field), kind),
        None => {
            let name = name_by_path(&file.real);
            let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name
                    .chars()
                    .all(|inner| inner.is_ascii_alphanumeric() || "-_".contains(inner));
            let line = format!("{NAME}: {name}{}", text::line_end(source));
            let edit = (key == NAME && is_plain).then_some((yaml.start..yaml.start, line));
            Flaw::new(text::first_line(source), kind).mended_by(edit)
        }
    };
    Reason::BadFrontmatter(flaw)
}

/// ` #` begins a comment, so an unquoted description ends there.
pub(crate) fn comment_cut(source: &str, description: &Text) -> Option<Remark> {
    let span = &description.span;
    let written = &source[span.clone()];
    if written.is_empty() || written != description.as_str() {
        return None;
    }
    let rest = text::trimmed(
        source,
        span.end..text::line_around(source, span.end).end.max(span.end),
    );
    let comment = source[rest.clone()].strip_prefix('#')?;
    let whole = span.start..rest.end;
    let edit = (whole.clone(), header::quoted(&source[whole]));
    // People leave a space after the `#` of a comment, and none in `#12` or `#general`.
    let may_be_comment = !comment.starts_with(|first: char| !first.is_whitespace());
    let flaw = Flaw::new(rest, FlawKind::CutAtHash).mended_by([edit]);
    Some(
        flaw.with_effect(Effect::ShortDescription)
            .minor_if(may_be_comment),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(source: &str) -> Option<String> {
        description_as_block(source, 0..source.len()).map(|(_, block)| block)
    }

    #[test]
    fn a_wrapped_description_stays_one_sentence() {
        assert_eq!(
            block("description: a\n  when: b\nname: c\n").as_deref(),
            Some(">-\n  a\n  when: b")
        );
    }

    #[test]
    fn lines_at_the_margin_stay_lines_up_to_a_known_key() {
        assert_eq!(
            block("description: a:\n\nuser: b\ntools: c\n").as_deref(),
            Some("|-\n  a:\n\n  user: b")
        );
    }

    #[test]
    fn half_a_repair_is_none() {
        assert_eq!(block("description: a\n  when: b\ntools: [c\n"), None);
    }

    #[test]
    fn a_hash_with_a_space_after_it_may_be_a_comment() {
        for (source, is_minor) in [("a #12 b", false), ("a # b", true)] {
            assert_eq!(
                comment_cut(source, &Text::new("a", 0..1)).unwrap().is_minor,
                is_minor,
                "{source}"
            );
        }
    }
}

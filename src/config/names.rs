//! The config's names of agents and lints, and its lists of paths. Each is checked inside the parser's call, so that
//! a mistake gets its own line.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{self, Deserializer};

use super::mistake::MistakeKind;
use crate::agents;
use crate::lints::Lint;
use crate::plan::Choice;
use crate::syntax::braces::{self, Nesting};
use crate::syntax::matcher::MAX_EXPANSION;

/// serde carries an error as text. These tags, each followed by what was written, bring ours through it.
const AGENT_TAG: &str = "\0agent:";
const LINT_TAG: &str = "\0lint:";
const PATHS_TAG: &str = "\0paths:";

pub struct AgentName(pub Choice);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AgentId(pub &'static str);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LintName(pub Lint);

/// Patterns with their braces expanded.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
pub(super) struct Paths(pub Vec<String>);

/// The mistake behind an error of serde's, if it is one of ours.
pub(super) fn refused(said: &str) -> Option<MistakeKind> {
    if let Some((_, written)) = said.split_once(AGENT_TAG) {
        return Choice::parse(written).err().map(MistakeKind::Agent);
    }
    if let Some((_, written)) = said.split_once(LINT_TAG) {
        let (written, nearest) = (written.to_owned(), Lint::nearest(written));
        return Some(MistakeKind::UnknownLint { written, nearest });
    }
    said.contains(PATHS_TAG)
        .then_some(MistakeKind::TooManyPatterns {
            most: MAX_EXPANSION,
        })
}

impl TryFrom<Vec<String>> for Paths {
    type Error = &'static str;

    fn try_from(patterns: Vec<String>) -> Result<Self, Self::Error> {
        let mut lines = Vec::new();
        for pattern in &patterns {
            let most = (MAX_EXPANSION + patterns.len()).saturating_sub(lines.len());
            let pattern = pattern
                .strip_prefix('.')
                .filter(|rest| rest.starts_with('/'))
                .unwrap_or(pattern);
            lines.extend(braces::expand(pattern, Nesting::Paired, most).ok_or(PATHS_TAG)?);
        }
        Ok(Self(lines))
    }
}

struct Checked<T> {
    tag: &'static str,
    read: fn(&str) -> Option<T>,
}

impl<T> de::Visitor<'_> for Checked<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("string")
    }

    fn visit_str<E: de::Error>(self, written: &str) -> Result<T, E> {
        (self.read)(written).ok_or_else(|| E::custom(format!("{}{written}", self.tag)))
    }
}

macro_rules! checked_string {
    ($name:ident, $tag:expr, $read:expr, $schema:tt) => {
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input
                    .deserialize_str(Checked {
                        tag: $tag,
                        read: $read,
                    })
                    .map(Self)
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

fn agent_ids() -> Vec<&'static str> {
    agents::ALL.iter().map(|agent| agent.id).collect()
}

fn lint_names() -> Vec<&'static str> {
    Lint::ALL.iter().map(|lint| lint.name()).collect()
}

checked_string!(AgentName, AGENT_TAG, |written| Choice::parse(written).ok(), {
    "type": "string",
    "pattern": format!("^({})(@.+)?$", agent_ids().join("|"))
});
checked_string!(AgentId, AGENT_TAG, |written| Some(Choice::parse(written).ok()?.agent.id), {
    "type": "string",
    "enum": agent_ids()
});
checked_string!(LintName, LINT_TAG, Lint::named, {
    "type": "string",
    "enum": lint_names()
});

//! `.rulelint.yaml`. The doc comments on these types are the descriptions in the JSON Schema.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{self, Deserializer};

use super::{Mistake, mistakes};
use crate::agents::{self, Choice};
use crate::lints::{self, Budget, Level, Lint, Policy};
use crate::scan::View;
use crate::syntax::braces::{self, Nesting};
use crate::syntax::glob::Dialect;
use crate::syntax::matcher::{IgnoreList, MAX_EXPANSION};
use crate::syntax::tokens::Tokenizer;

/// Configuration for rulelint. Flags on the command line win over it.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "rulelint")]
pub struct Config {
    /// The agents to check, each as `name` or `name@version`. By default, those that the project has rule files for.
    pub agents: Vec<AgentName>,
    /// A level for each lint that should not have its usual one.
    lints: BTreeMap<LintName, Setting>,
    /// The most tokens that the project's files may cost at launch: one figure, or one for each agent.
    max_tokens: Option<MaxTokens>,
    /// The tokenizer that counts.
    pub tokenizer: Option<Tokenizer>,
    /// The lowest level that makes the exit code 1.
    pub fail_on: Option<FailOn>,
    /// Files on which nothing is reported, as in a .gitignore beside this file, with braces.
    exclude: Paths,
    /// Levels for some paths. The last entry that fits a file wins.
    overrides: Vec<Override>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Override {
    /// The files for which these levels hold, written like `exclude`.
    paths: Paths,
    lints: BTreeMap<LintName, Setting>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Setting {
    Error,
    Warning,
    Note,
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Error,
    #[default]
    Warning,
    Note,
    Never,
}

impl FailOn {
    pub fn fails(self, level: Level) -> bool {
        match self {
            Self::Error => level >= Level::Error,
            Self::Warning => level >= Level::Warning,
            Self::Note => true,
            Self::Never => false,
        }
    }
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum MaxTokens {
    ForAll(usize),
    ByAgent(BTreeMap<AgentId, usize>),
}

/// An agent with its version, and a notice if another version stands in for it.
pub struct AgentName(pub Choice, pub Option<String>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AgentId(&'static str);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LintName(&'static str);

/// Patterns with their braces expanded.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
struct Paths(Vec<String>);

impl TryFrom<Vec<String>> for Paths {
    type Error = String;

    fn try_from(patterns: Vec<String>) -> Result<Self, String> {
        let mut lines = Vec::new();
        for pattern in &patterns {
            let most = (MAX_EXPANSION + patterns.len()).saturating_sub(lines.len());
            let pattern = pattern
                .strip_prefix('.')
                .filter(|rest| rest.starts_with('/'))
                .unwrap_or(pattern);
            lines.extend(
                braces::expand(pattern, Nesting::Paired, most)
                    .ok_or("the braces in this list expand past the limit of 1,000 patterns")?,
            );
        }
        Ok(Self(lines))
    }
}

/// Checks a string inside the parser's call, so that a mistake gets that string's own line.
struct Checked<T>(&'static str, fn(&str) -> Result<T, String>);

impl<T> de::Visitor<'_> for Checked<T> {
    type Value = T;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, written: &str) -> Result<T, E> {
        self.1(written).map_err(E::custom)
    }
}

macro_rules! checked_string {
    ($name:ident, $expected:literal, $check:expr, $schema:tt) => {
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_str(Checked($expected, $check))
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
    agents::ALL.iter().map(|agent| agent.profile.id).collect()
}

checked_string!(
    AgentName,
    "an agent's name",
    |written| Choice::parse(written).map(|(choice, notice)| AgentName(choice, notice)),
    { "type": "string", "pattern": format!("^({})(@.+)?$", agent_ids().join("|")) }
);
checked_string!(
    AgentId,
    "an agent's name",
    |written| Choice::parse(written).map(|(choice, _)| AgentId(choice.agent.profile.id)),
    { "type": "string", "enum": agent_ids() }
);
checked_string!(
    LintName,
    "a lint's name",
    |written| Lint::named(written).map(|lint| LintName(lint.name)).ok_or_else(|| format!("unknown lint `{written}`; {}", Lint::advice(written))),
    { "type": "string", "enum": lints::ALL.iter().map(|lint| lint.name).collect::<Vec<_>>() }
);

/// Written by hand, because an untagged enum would lose the line and the cause of a mistake inside it.
impl<'de> Deserialize<'de> for MaxTokens {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = MaxTokens;

            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("a whole number, or one for each agent")
            }

            fn visit_u64<E: de::Error>(self, figure: u64) -> Result<MaxTokens, E> {
                figure.try_into().map(MaxTokens::ForAll).map_err(E::custom)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<MaxTokens, A::Error> {
                Deserialize::deserialize(de::value::MapAccessDeserializer::new(map))
                    .map(MaxTokens::ByAgent)
            }
        }
        input.deserialize_any(Either)
    }
}

impl Config {
    pub fn read(view: &View, path: &Path) -> Result<Self, Box<Mistake>> {
        let file = super::read(view, path)?;
        mistakes::check_yaml(path, &file)?;
        Ok(mistakes::parse::<Option<Self>>(path, &file)?.unwrap_or_default())
    }

    pub fn schema() -> String {
        format!("{:#}\n", schemars::schema_for!(Self).to_value())
    }

    /// `path` is the file that this was read from.
    pub fn policy(&self, view: &View, path: &Path) -> Policy {
        let level = |setting: Setting| match setting {
            Setting::Error => Some(Level::Error),
            Setting::Warning => Some(Level::Warning),
            Setting::Note => Some(Level::Note),
            Setting::Off => None,
        };
        let levels = |lints: &BTreeMap<LintName, Setting>| {
            lints
                .iter()
                .map(|(name, setting)| (name.0, level(*setting)))
                .collect()
        };
        let list =
            |paths: &Paths| IgnoreList::new(paths.0.iter().map(String::as_str), Dialect::Standard);
        let budget = match &self.max_tokens {
            None => Budget::default(),
            Some(MaxTokens::ForAll(figure)) => Budget {
                for_all: Some(*figure),
                ..Budget::default()
            },
            Some(MaxTokens::ByAgent(figures)) => Budget {
                for_all: None,
                by_agent: figures
                    .iter()
                    .map(|(agent, figure)| (agent.0, *figure))
                    .collect(),
            },
        };
        let overrides = self
            .overrides
            .iter()
            .map(|entry| lints::Override {
                paths: list(&entry.paths),
                levels: levels(&entry.lints),
            })
            .collect();
        Policy {
            levels: levels(&self.lints),
            overrides,
            exclude: list(&self.exclude),
            base: super::folder_of(view, path).to_owned(),
            budget,
        }
    }
}

//! `.rulelint.yaml`. The doc comments on these types are the descriptions in the JSON Schema.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{self, Deserializer};

use super::mistake::{Mistake, Stored};
use super::names::{AgentId, AgentName, LintName, Paths};
use super::reading::{Reading, folder_of};
use crate::lints::Level;
use crate::lints::house_rules::{self, Budget, HouseRules, Levels};
use crate::scan::View;
use crate::syntax::glob::Dialect;
use crate::syntax::matcher::IgnoreList;
use crate::syntax::tokens::Tokenizer;

/// Configuration for rulelint. Flags on the command line win over it.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "rulelint")]
pub struct Config {
    /// The agents to check, each as `name` or `name@version`. By default, those that the project has files of.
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

/// Written by hand, because an untagged enum would lose the line and the cause of a mistake inside it.
impl<'de> Deserialize<'de> for MaxTokens {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = MaxTokens;

            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("usize or map")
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
        let reading = Reading::open(view, Stored::Config, path)?;
        reading.check_yaml()?;
        Ok(reading.parse::<Option<Self>>()?.unwrap_or_default())
    }

    pub fn schema() -> String {
        format!("{:#}\n", schemars::schema_for!(Self).to_value())
    }

    /// `path` is the file that this was read from.
    pub fn house_rules(&self, view: &View, path: &Path) -> HouseRules {
        let mut budget = Budget::default();
        match &self.max_tokens {
            None => {}
            Some(MaxTokens::ForAll(figure)) => budget.for_all = Some(*figure),
            Some(MaxTokens::ByAgent(figures)) => {
                budget.by_agent = figures
                    .iter()
                    .map(|(agent, figure)| (agent.0, *figure))
                    .collect();
            }
        }
        let overrides = self.overrides.iter().map(|entry| house_rules::Override {
            paths: list(&entry.paths),
            levels: levels(&entry.lints),
        });
        HouseRules {
            levels: levels(&self.lints),
            overrides: overrides.collect(),
            exclude: list(&self.exclude),
            base: folder_of(view, path).to_owned(),
            budget,
        }
    }
}

fn list(paths: &Paths) -> IgnoreList {
    IgnoreList::new(paths.0.iter().map(String::as_str), Dialect::Standard)
}

fn levels(settings: &BTreeMap<LintName, Setting>) -> Levels {
    let mut levels = Levels::new();
    for (name, setting) in settings {
        let level = match setting {
            Setting::Error => Some(Level::Error),
            Setting::Warning => Some(Level::Warning),
            Setting::Note => Some(Level::Note),
            Setting::Off => None,
        };
        levels.insert(name.0, level);
    }
    levels
}

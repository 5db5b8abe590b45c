//! An agent in one version.

use crate::agents::version::Version;
use crate::agents::{self, Agent};
use crate::syntax::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub agent: &'static Agent,
    /// The recorded version that is modelled. `None` for an agent that has none.
    pub version: Option<Version>,
    /// The version that the user named.
    pub asked: Option<Version>,
}

#[derive(Clone, Debug)]
pub enum ChoiceError {
    UnknownAgent {
        name: String,
        guess: Option<&'static str>,
    },
    NoVersion {
        written: String,
    },
    OtherLoader {
        agent: &'static Agent,
        version: Version,
    },
    TwoVersions {
        agent: &'static Agent,
    },
}

impl Choice {
    pub fn newest(agent: &'static Agent) -> Self {
        Self {
            agent,
            version: agent.versions.newest(),
            asked: None,
        }
    }

    pub fn all() -> Vec<Self> {
        agents::ALL.iter().copied().map(Self::newest).collect()
    }

    /// Reads `NAME` or `NAME@VERSION`.
    pub fn parse(written: &str) -> Result<Self, ChoiceError> {
        let (name, version) = written.split_once('@').unwrap_or((written, "latest"));
        let Some(&agent) = agents::ALL
            .iter()
            .find(|agent| agent.id.eq_ignore_ascii_case(name))
        else {
            let (name, guess) = (name.to_owned(), guess_agent(name));
            return Err(ChoiceError::UnknownAgent { name, guess });
        };
        if version == "latest" {
            return Ok(Self::newest(agent));
        }
        let Some(asked) = Version::parse(version) else {
            let written = version.to_owned();
            return Err(ChoiceError::NoVersion { written });
        };
        let modelled = agent.versions.stand_in(asked);
        if modelled.is_none() && !agent.rests_on_documents() {
            return Err(ChoiceError::OtherLoader {
                agent,
                version: asked,
            });
        }
        Ok(Self {
            agent,
            version: modelled,
            asked: Some(asked),
        })
    }

    /// Whether another version stands in for the one that was named.
    pub fn is_stand_in(&self) -> bool {
        self.asked.is_some() && self.asked != self.version
    }
}

fn guess_agent(name: &str) -> Option<&'static str> {
    let mut ids = agents::ALL.iter().map(|agent| agent.id);
    text::closest(name, ids.clone())
        .or_else(|| ids.find(|id| name.len() > 2 && (id.starts_with(name) || name.contains(id))))
}

//! Which agents, in which versions, a run is about.

use super::{ALL, Agent, AgentsMd, Landmarks};
use crate::scan::View;
use crate::syntax::text;

#[derive(Clone, Copy)]
pub struct Choice {
    pub agent: &'static Agent,
    /// A recorded version; empty for an agent that has none.
    pub version: &'static str,
    pub only_suggested: bool,
}

impl Choice {
    pub fn newest(agent: &'static Agent) -> Self {
        Self {
            agent,
            version: agent.profile.recorded.last().copied().unwrap_or_default(),
            only_suggested: false,
        }
    }

    /// Reads `NAME` or `NAME@VERSION`. With it comes a notice if another version stands in for that one.
    pub fn parse(written: &str) -> Result<(Self, Option<String>), String> {
        let (name, version) = written
            .split_once('@')
            .map_or((written, None), |(name, version)| (name, Some(version)));
        let ids = || ALL.iter().map(|agent| agent.profile.id);
        let Some(agent) = ALL
            .iter()
            .find(|agent| agent.profile.id.eq_ignore_ascii_case(name))
        else {
            let overlaps =
                |id: &&str| name.len() > 2 && (id.starts_with(name) || name.contains(*id));
            let guess = text::closest(name, ids()).or_else(|| ids().find(overlaps));
            let guess = guess
                .map(|guess| format!("did you mean `{guess}`? "))
                .unwrap_or_default();
            return Err(format!(
                "unknown agent `{name}`; {guess}the agents are {}",
                text::listed(ids(), ALL.len())
            ));
        };
        let Some(version) = version.filter(|version| *version != "latest") else {
            return Ok((Self::newest(agent), None));
        };
        let release = version
            .trim_start_matches('v')
            .split(['-', '+'])
            .next()
            .unwrap_or_default();
        let numbers: Vec<u64> = (release.split('.').map(str::parse).collect::<Result<_, _>>())
            .map_err(|_| format!("`{version}` is not a version; write numbers and dots, or leave `@{version}` out"))?;
        let title = agent.profile.title;
        let recorded = (agent.recorded_for)(&numbers)
            .map_err(|problem| format!("{title} {version} {problem}"))?;
        let notice = match recorded {
            "" => Some(format!(
                "{title} is modelled from its documents, whatever the version"
            )),
            _ if recorded != version => Some(format!(
                "{title} {version} was not recorded; using the model of {recorded}"
            )),
            _ => None,
        };
        Ok((
            Self {
                version: recorded,
                ..Self::newest(agent)
            },
            notice,
        ))
    }
}

/// The agents that the project's files speak for. Files among samples count only if there are no others.
pub fn in_use(view: &View, landmarks: &Landmarks) -> Vec<Choice> {
    let among = |with_samples: bool| -> Vec<Choice> {
        let marks = || {
            landmarks
                .iter()
                .filter(|mark| with_samples || !super::is_sample(view, &mark.folder))
        };
        let has_agents_md = marks().any(|mark| landmarks.is_agents_md(view, mark));
        let owners =
            ALL.map(|agent| marks().any(|mark| (agent.owns)(view, &mark.folder, &mark.name)));
        let is_alone = !owners.contains(&true);
        let choose = |(agent, owns): (&&'static Agent, bool)| match agent.agents_md {
            _ if owns => Some(Choice::newest(agent)),
            AgentsMd::Suggests if has_agents_md => Some(Choice {
                only_suggested: !is_alone,
                ..Choice::newest(agent)
            }),
            AgentsMd::Fallback if has_agents_md && is_alone => Some(Choice::newest(agent)),
            _ => None,
        };
        ALL.iter().zip(owners).filter_map(choose).collect()
    };
    Some(among(false))
        .filter(|choices| !choices.is_empty())
        .unwrap_or_else(|| among(true))
}

//! What `why` needs to know of each agent besides its loader: how it is installed, and where a user keeps rules.

use crate::agents::Agent;
use crate::agents::version::Version;

pub(crate) struct Product {
    id: &'static str,
    pub host: Host,
    /// Its extension for VS Code and for the editors that are built on it.
    pub extension: Option<Extension>,
    /// From the home folder.
    pub user_folder: &'static str,
    /// Where a global rule goes in that folder, best first. `*` stands for the rule's name.
    pub global_rules: &'static [&'static str],
    /// Its rules folder in `~/Documents`. It reads that under this English name alone.
    pub in_documents: Option<&'static str>,
    /// An edit to a rule reaches a conversation that is under way.
    pub rereads_rules: bool,
}

/// The form of an agent that was recorded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Host {
    Cli,
    /// Most people use it through its extension, which was not run.
    Sdk,
    EditorChat,
}

#[derive(Clone, Copy)]
pub(crate) struct Extension {
    pub id: &'static str,
    /// Older releases may have another loader.
    pub simulated_since: Version,
}

const fn cli(
    id: &'static str,
    user_folder: &'static str,
    global_rules: &'static [&'static str],
) -> Product {
    Product {
        id,
        host: Host::Cli,
        extension: None,
        user_folder,
        global_rules,
        in_documents: None,
        rereads_rules: false,
    }
}

static ALL: [Product; 8] = [
    Product {
        host: Host::Sdk,
        // 4.1.0 to 4.1.13 hold two loaders, and a remote switch picks one.
        extension: Some(Extension {
            id: "saoudrizwan.claude-dev",
            simulated_since: Version(4, 1, 14),
        }),
        in_documents: Some("Cline/Rules"),
        rereads_rules: true,
        ..cli("cline", ".cline", &["rules/*.md"])
    },
    cli("claude-code", ".claude", &["rules/*.md", "CLAUDE.md"]),
    cli("codex", ".codex", &["AGENTS.md", "AGENTS.override.md"]),
    cli("gemini", ".gemini", &["GEMINI.md"]),
    cli("copilot", ".copilot", &["copilot-instructions.md"]),
    Product {
        host: Host::EditorChat,
        rereads_rules: true,
        ..cli(
            "vscode",
            ".copilot",
            &["instructions/*.instructions.md", "copilot-instructions.md"],
        )
    },
    cli("opencode", ".config/opencode", &["AGENTS.md"]),
    Product {
        host: Host::EditorChat,
        ..cli("cursor", ".cursor", &["rules/*.mdc"])
    },
];

pub(crate) fn of(agent: &Agent) -> &'static Product {
    static UNKNOWN: Product = cli("", "", &[]);
    let own = ALL.iter().find(|product| product.id == agent.id);
    own.unwrap_or(&UNKNOWN)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_agent_has_a_row() {
        for agent in crate::agents::ALL {
            assert_eq!(super::of(agent).id, agent.id);
        }
    }
}

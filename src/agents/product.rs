//! The part of a description that only `why` needs: how the agent is installed, and where a user keeps rules.

use super::version::Version;

pub struct Product {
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
pub enum Host {
    Cli,
    /// Most people use it through its extension, which was not run.
    Sdk,
    EditorChat,
}

#[derive(Clone, Copy)]
pub struct Extension {
    pub id: &'static str,
    /// Older releases may have another loader.
    pub simulated_since: Version,
}

impl Product {
    pub(super) const fn cli(
        user_folder: &'static str,
        global_rules: &'static [&'static str],
    ) -> Self {
        Self {
            host: Host::Cli,
            extension: None,
            user_folder,
            global_rules,
            in_documents: None,
            rereads_rules: false,
        }
    }
}

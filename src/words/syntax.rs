//! What the parsers find.

use crate::syntax::secrets;
use crate::syntax::yaml::{self, Problem};

/// A clause that fits both frontmatter and a config file.
pub(crate) fn yaml_problem(problem: &Problem) -> String {
    let clause = match problem {
        Problem::TooLarge => {
            let limit = yaml::MAX_BYTES / 1024;
            return format!("the YAML is over rulelint's limit of {limit} KiB");
        }
        Problem::TooDeep => {
            let limit = yaml::MAX_DEPTH;
            return format!("the YAML is nested deeper than rulelint's limit of {limit} levels");
        }
        Problem::TooManyAliases => "the YAML's aliases expand past rulelint's limit",
        Problem::Alias => "YAML reads a leading `*` as an alias, not as text",
        Problem::Tag => "YAML reads a leading `!` as a tag, not as text",
        Problem::ReservedCharacter => {
            "a value cannot begin with this character unless it is quoted"
        }
        Problem::SecondColon => "YAML reads this `:` as the start of another mapping",
        Problem::UnclosedBracket => "this bracket is never closed",
        Problem::UnclosedQuote => "this quote mark is never closed",
        Problem::Escape => "a backslash in double quotes starts an escape",
        Problem::NoKey => "this line is not `key: value`",
        Problem::RepeatedKey => "this key is already set above",
        Problem::Tabs => "YAML is indented with spaces, not tabs",
        Problem::Unindented => "a value that goes on in another line must be indented",
        Problem::SecondDocument => "a second YAML document begins here",
        Problem::EndsEarly => "the YAML ends too early",
        Problem::Other(message) => message,
    };
    clause.to_owned()
}

/// Completes "the value is …".
pub(crate) fn yaml_kind(kind: yaml::Kind) -> &'static str {
    match kind {
        yaml::Kind::Null => "empty",
        yaml::Kind::Bool => "a boolean",
        yaml::Kind::Number => "a number",
        yaml::Kind::String => "a string",
        yaml::Kind::List => "a list",
        yaml::Kind::Map => "a mapping",
    }
}

/// Completes "this file holds …".
pub(crate) fn secret_kind(kind: secrets::Kind) -> &'static str {
    use secrets::Kind;
    match kind {
        Kind::AnthropicKey => "an Anthropic API key",
        Kind::AwsKeyId => "an AWS access key ID",
        Kind::BedrockKey => "an Amazon Bedrock API key",
        Kind::GitHubToken => "a GitHub token",
        Kind::GitLabToken => "a GitLab token",
        Kind::GoogleKey => "a Google API key",
        Kind::GoogleOAuthSecret => "a Google OAuth secret",
        Kind::GroqKey => "a Groq API key",
        Kind::HuggingFaceToken => "a Hugging Face token",
        Kind::NpmToken => "an npm token",
        Kind::OpenAiKey => "an OpenAI API key",
        Kind::OpenRouterKey => "an OpenRouter API key",
        Kind::PrivateKey => "a private key",
        Kind::PyPiToken => "a PyPI token",
        Kind::SlackToken => "a Slack token",
        Kind::SlackWebhook => "a Slack webhook",
        Kind::StripeKey => "a Stripe key",
        Kind::WebhookSecret => "a webhook signing secret",
        Kind::XaiKey => "an xAI API key",
    }
}

//! What the parsers find.

use super::language::{pick, say};
use crate::syntax::secrets;
use crate::syntax::yaml::{self, Problem};

/// A clause that fits both frontmatter and a config file.
pub(crate) fn yaml_problem(problem: &Problem) -> String {
    let clause = match problem {
        Problem::TooLarge => {
            let limit = yaml::MAX_BYTES / 1024;
            return say!(
                "the YAML is over rulelint's limit of {limit} KiB",
                "YAML が rulelint の上限 {limit} KiB を超えています"
            );
        }
        Problem::TooDeep => {
            let limit = yaml::MAX_DEPTH;
            return say!(
                "the YAML is nested deeper than rulelint's limit of {limit} levels",
                "YAML の入れ子が rulelint の上限 {limit} 段を超えています"
            );
        }
        Problem::TooManyAliases => pick(
            "the YAML's aliases expand past rulelint's limit",
            "YAML のエイリアスを展開すると、rulelint の上限を超えます",
        ),
        Problem::Alias => pick(
            "YAML reads a leading `*` as an alias, not as text",
            "YAML では、先頭の `*` は文字ではなくエイリアスとみなされます",
        ),
        Problem::Tag => pick(
            "YAML reads a leading `!` as a tag, not as text",
            "YAML では、先頭の `!` は文字ではなくタグとみなされます",
        ),
        Problem::ReservedCharacter => pick(
            "a value cannot begin with this character unless it is quoted",
            "この文字で始まる値には引用符が必要です",
        ),
        Problem::SecondColon => pick(
            "YAML reads this `:` as the start of another mapping",
            "YAML では、この `:` は別のマッピングの始まりとみなされます",
        ),
        Problem::UnclosedBracket => pick(
            "this bracket is never closed",
            "このかっこが閉じられていません",
        ),
        Problem::UnclosedQuote => pick(
            "this quote mark is never closed",
            "この引用符が閉じられていません",
        ),
        Problem::Escape => pick(
            "a backslash in double quotes starts an escape",
            "二重引用符の中のバックスラッシュはエスケープとみなされます",
        ),
        Problem::NoKey => pick(
            "this line is not `key: value`",
            "この行は `key: value` の形になっていません",
        ),
        Problem::RepeatedKey => pick(
            "this key is already set above",
            "このキーはすでに上で指定されています",
        ),
        Problem::Tabs => pick(
            "YAML is indented with spaces, not tabs",
            "YAML のインデントにはタブではなく半角スペースを使います",
        ),
        Problem::Unindented => pick(
            "a value that goes on in another line must be indented",
            "次の行に続く値にはインデントが必要です",
        ),
        Problem::SecondDocument => pick(
            "a second YAML document begins here",
            "ここから 2 つ目の YAML ドキュメントが始まっています",
        ),
        Problem::EndsEarly => pick("the YAML ends too early", "YAML が途中で終わっています"),
        Problem::Other(message) => message,
    };
    clause.to_owned()
}

/// Completes "the value is …".
pub(crate) fn yaml_kind(kind: yaml::Kind) -> &'static str {
    match kind {
        yaml::Kind::Null => pick("empty", "空の値"),
        yaml::Kind::Bool => pick("a boolean", "真偽値"),
        yaml::Kind::Number => pick("a number", "数値"),
        yaml::Kind::String => pick("a string", "文字列"),
        yaml::Kind::List => pick("a list", "リスト"),
        yaml::Kind::Map => pick("a mapping", "マッピング"),
    }
}

/// Completes "this file holds …".
pub(crate) fn secret_kind(kind: secrets::Kind) -> &'static str {
    use secrets::Kind;
    match kind {
        Kind::AnthropicKey => pick("an Anthropic API key", "Anthropic の API キー"),
        Kind::AwsKeyId => pick("an AWS access key ID", "AWS のアクセスキー ID"),
        Kind::BedrockKey => pick("an Amazon Bedrock API key", "Amazon Bedrock の API キー"),
        Kind::GitHubToken => pick("a GitHub token", "GitHub のトークン"),
        Kind::GitLabToken => pick("a GitLab token", "GitLab のトークン"),
        Kind::GoogleKey => pick("a Google API key", "Google の API キー"),
        Kind::GoogleOAuthSecret => pick("a Google OAuth secret", "Google の OAuth シークレット"),
        Kind::GroqKey => pick("a Groq API key", "Groq の API キー"),
        Kind::HuggingFaceToken => pick("a Hugging Face token", "Hugging Face のトークン"),
        Kind::NpmToken => pick("an npm token", "npm のトークン"),
        Kind::OpenAiKey => pick("an OpenAI API key", "OpenAI の API キー"),
        Kind::OpenRouterKey => pick("an OpenRouter API key", "OpenRouter の API キー"),
        Kind::PrivateKey => pick("a private key", "秘密鍵"),
        Kind::PyPiToken => pick("a PyPI token", "PyPI のトークン"),
        Kind::SlackToken => pick("a Slack token", "Slack のトークン"),
        Kind::SlackWebhook => pick("a Slack webhook", "Slack の Webhook"),
        Kind::StripeKey => pick("a Stripe key", "Stripe のキー"),
        Kind::WebhookSecret => pick("a webhook signing secret", "Webhook の署名シークレット"),
        Kind::XaiKey => pick("an xAI API key", "xAI の API キー"),
    }
}

//! Mistakes at a place in a file, as a loader meets them.

use crate::syntax::{Span, json, yaml};

#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub span: Span,
    pub kind: FlawKind,
    /// Replacements that mend it.
    pub edits: Vec<(Span, String)>,
}

/// Each has a cause and a remedy in words. None holds text of the file that could be private.
#[derive(Clone, Debug, PartialEq)]
pub enum FlawKind {
    InvalidYaml {
        problem: yaml::Problem,
        repair: Option<Repair>,
    },
    YamlPastLimit(yaml::Problem),
    ImportsPastLimit,
    NoFrontmatter,
    Unclosed,
    OddFences,
    NotAtTop,
    LoneCarriageReturns,
    /// `---` inside a value ends the frontmatter.
    EndsInMidLine,
    /// A horizontal rule on line 1 opens frontmatter.
    OpensWithRule,
    FullWidthColon,
    NoSpaceAfterColon,
    WrongType {
        key: &'static str,
        wanted: Wanted,
        found: yaml::Kind,
    },
    BlankName,
    /// `name` is there, and has no value.
    EmptyName,
    ScopeAsList {
        key: &'static str,
    },
    /// The agent's parser stops at something above this key.
    KeyNotReached,
    /// The file does not begin with frontmatter, and nothing in it looks like some.
    NothingAtTop,
    NotUtf8,
    MissingKey {
        key: &'static str,
    },
    BadName(NameRule),
    /// There is no `name`, and the folder or file that stands in for it breaks the rule.
    BadPathAsName(NameRule),
    LongDescription {
        most: usize,
    },
    /// ` #` in an unquoted description begins a comment.
    CutAtHash,
    /// In invalid YAML, an indented `name` or `description` replaces the real one.
    InnerKeyWins,
    NoPatternLeft,
    /// The scope stands under another tool's key.
    ForeignKey {
        written: String,
        working: &'static str,
        has_patterns: bool,
    },
    /// The agent has no scopes at all.
    ScopeUnsupported {
        key: String,
    },
    /// `paths: []` was meant to switch the rule off.
    EmptyScopeIsNoSwitch,
    ScopeOfImport,
    ScopeOutsideRules {
        folder: &'static str,
    },
    NegationMatchesAll,
    AlwaysOverridesGlobs,
    NotBareTrue,
    GlobsNotBare,
    /// Older versions skip links in a rules folder.
    LinkSkippedBefore {
        version: crate::agents::version::Version,
    },
    InvalidJson {
        problem: String,
        dialect: json::Dialect,
    },
    InvalidToml {
        problem: Option<String>,
    },
    InvalidYamlFile(yaml::Problem),
    NoJsonObject,
    ByteOrderMark,
    SettingOfWrongType {
        key: &'static str,
        wanted: Wanted,
    },
    RetiredSetting {
        key: &'static str,
        instead: &'static str,
    },
    MisspeltSetting {
        right: &'static str,
    },
    /// The setting is compared with absolute paths.
    RelativePattern {
        key: &'static str,
    },
    /// The setting takes names, which are looked for in each folder.
    AbsoluteName {
        key: &'static str,
    },
    NoFileMatches,
    /// The setting almost names an output style.
    NoSuchStyle,
}

/// What an agent asks of a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameRule {
    /// At most this many characters.
    Length(usize),
    Ascii,
    NoColonOrDash,
}

/// The kind of edit that makes YAML valid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Repair {
    Spaces,
    Colon,
    Quotes,
    QuotedItems,
    /// A description of several lines becomes a block of text.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    String,
    Strings,
    OneOrMoreStrings,
    /// With the value that was meant, if that is plain.
    Bool(Option<bool>),
    WholeNumber,
    Map,
}

/// A flaw in spite of which the file loads.
#[derive(Clone, Debug)]
pub struct Remark {
    pub effect: Effect,
    pub flaw: Flaw,
    /// The author may well have meant it, or it is not certain.
    pub is_minor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// The frontmatter is invalid, so the scope in it is lost.
    LostScope,
    FrontmatterAsText,
    TextAsFrontmatter,
    /// The author gave a scope that the agent does not read.
    IgnoredScope,
    /// The agent reads a value otherwise than it was meant.
    Misread,
    LinkNeedsNewVersion,
    /// The frontmatter is invalid, so all its keys are lost, and a line of the body is listed as the description.
    LostKeys,
    /// A line of the body is listed as the description.
    StandInDescription,
    /// The description loses its end.
    ShortDescription,
}

impl FlawKind {
    /// Whether it is known only from third parties, whose reports disagree.
    pub fn is_hearsay(&self) -> bool {
        matches!(self, Self::NotBareTrue | Self::GlobsNotBare)
    }
}

impl Flaw {
    pub fn new(span: Span, kind: FlawKind) -> Self {
        Self {
            span,
            kind,
            edits: Vec::new(),
        }
    }

    pub fn mended_by(self, edits: impl IntoIterator<Item = (Span, String)>) -> Self {
        Self {
            edits: edits.into_iter().collect(),
            ..self
        }
    }

    pub fn with_effect(self, effect: Effect) -> Remark {
        Remark {
            effect,
            flaw: self,
            is_minor: false,
        }
    }
}

impl Remark {
    pub fn minor_if(self, is_minor: bool) -> Self {
        Self { is_minor, ..self }
    }
}

//! The closed sets of choices.

pub(super) const SPACES: &str = "spaces";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    English,
    Japanese,
    Chinese,
    Korean,
    French,
    German,
    Spanish,
    Portuguese,
    Russian,
    Tabs,
    Spaces,
    TwoSpaces,
    FourSpaces,
    Npm,
    Pnpm,
    Yarn,
    Bun,
    Pip,
    Uv,
    Poetry,
    Pipenv,
}

impl Choice {
    pub(super) fn set(self) -> Set {
        match self {
            Self::English
            | Self::Japanese
            | Self::Chinese
            | Self::Korean
            | Self::French
            | Self::German
            | Self::Spanish
            | Self::Portuguese
            | Self::Russian => Set::Language,
            Self::Tabs | Self::Spaces | Self::TwoSpaces | Self::FourSpaces => Set::Indentation,
            Self::Npm | Self::Pnpm | Self::Yarn | Self::Bun => Set::NodePackages,
            Self::Pip | Self::Uv | Self::Poetry | Self::Pipenv => Set::PythonPackages,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::Japanese => "Japanese",
            Self::Chinese => "Chinese",
            Self::Korean => "Korean",
            Self::French => "French",
            Self::German => "German",
            Self::Spanish => "Spanish",
            Self::Portuguese => "Portuguese",
            Self::Russian => "Russian",
            Self::Tabs => "tabs",
            Self::Spaces => SPACES,
            Self::TwoSpaces => "2 spaces",
            Self::FourSpaces => "4 spaces",
            Self::Npm => "npm",
            Self::Pnpm => "pnpm",
            Self::Yarn => "yarn",
            Self::Bun => "bun",
            Self::Pip => "pip",
            Self::Uv => "uv",
            Self::Poetry => "poetry",
            Self::Pipenv => "pipenv",
        }
    }
}

/// Choices that rule each other out.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(super) enum Set {
    Language,
    Indentation,
    NodePackages,
    PythonPackages,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Area {
    Language,
    Indentation,
    Packages,
}

impl Set {
    pub(super) fn area(self) -> Area {
        match self {
            Self::Language => Area::Language,
            Self::Indentation => Area::Indentation,
            Self::NodePackages | Self::PythonPackages => Area::Packages,
        }
    }
}

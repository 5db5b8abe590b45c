//! An agent's releases, and the named ways in which its loader differs between them.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u64, pub u64, pub u64);

/// A behaviour that a loader has from one release on.
#[derive(Clone, Copy, Debug)]
pub struct Quirk {
    /// Its name on the agent's page.
    pub name: &'static str,
    pub since: Version,
}

pub struct Versions {
    /// Oldest first. Empty for an agent that is simulated from its documents.
    pub recorded: &'static [Version],
    pub quirks: &'static [Quirk],
    /// Other products or major versions that carry the agent's name, in ascending order.
    pub lines: &'static [Line],
}

/// The releases from one number up to that of the next line.
pub struct Line {
    pub from: Version,
    /// The recorded version whose loader they have. `None` for a loader that is not simulated.
    pub loader: Option<Version>,
}

impl Version {
    /// Takes `1.2.3`, `v1.2` and `1.2.3-beta`.
    pub fn parse(written: &str) -> Option<Self> {
        let release = written.trim_start_matches('v').split(['-', '+']).next()?;
        let mut numbers = Vec::new();
        for part in release.split('.') {
            numbers.push(part.parse().ok()?);
        }
        numbers.resize(3, 0);
        Some(Self(numbers[0], numbers[1], numbers[2]))
    }

    pub fn has(self, quirk: Quirk) -> bool {
        self >= quirk.since
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}.{}", self.0, self.1, self.2)
    }
}

impl Versions {
    pub const NONE: Self = Self::only(&[]);

    pub const fn only(recorded: &'static [Version]) -> Self {
        Self {
            recorded,
            quirks: &[],
            lines: &[],
        }
    }

    pub fn newest(&self) -> Option<Version> {
        self.recorded.last().copied()
    }

    /// The recorded version that behaves like `version`, if its loader is simulated.
    pub fn stand_in(&self, version: Version) -> Option<Version> {
        if self.recorded.contains(&version) {
            return Some(version);
        }
        if let Some(line) = self.lines.iter().rfind(|line| line.from <= version) {
            return line.loader;
        }
        let mut recorded = self.recorded.iter().copied();
        recorded.rfind(|&other| self.are_alike(version, other))
    }

    pub fn are_alike(&self, one: Version, other: Version) -> bool {
        let mut quirks = self.quirks.iter();
        quirks.all(|&quirk| one.has(quirk) == other.has(quirk))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSIONS: Versions = Versions {
        recorded: &[Version(1, 0, 5), Version(1, 2, 0), Version(1, 4, 0)],
        quirks: &[Quirk {
            name: "example",
            since: Version(1, 2, 0),
        }],
        lines: &[Line {
            from: Version(2, 0, 0),
            loader: None,
        }],
    };

    #[test]
    fn a_version_is_simulated_by_the_newest_recording_with_its_quirks() {
        for (asked, simulated) in [("0.9", "1.0.5"), ("1.1.9", "1.0.5"), ("v1.3-rc", "1.4.0")] {
            let stand_in = VERSIONS.stand_in(Version::parse(asked).unwrap());
            assert_eq!(stand_in, Version::parse(simulated), "{asked}");
        }
    }

    #[test]
    fn a_line_with_another_loader_has_no_model() {
        assert_eq!(VERSIONS.stand_in(Version(2, 1, 0)), None);
    }
}

//! The repositories that are timed.

use crate::inputs::{Shape, Style};

pub(crate) const SMALL: Shape = Shape {
    name: "20 rules, 200 files",
    rules: 20,
    files: 200,
    rule_bytes: 2000,
    is_japanese: false,
    style: Style::Plain,
};
pub(crate) const JAPANESE: Shape = Shape {
    name: "the same in Japanese",
    is_japanese: true,
    ..SMALL
};
pub(crate) const MIDDLE: Shape = Shape {
    name: "90 rules, 10,000 files",
    rules: 90,
    files: 10_000,
    ..SMALL
};
pub(crate) const LARGE: Shape = Shape {
    name: "1,000 rules, 100,000 files",
    rules: 1000,
    files: 100_000,
    ..SMALL
};
pub(crate) const LONG_RULES: Shape = Shape {
    name: "long rules, 8 agents, 500 files",
    rules: 12,
    files: 500,
    rule_bytes: 8000,
    style: Style::Lifelike { skills: 6 },
    ..SMALL
};
pub(crate) const MANY_SKILLS: Shape = Shape {
    name: "300 skills, 8 agents, 10,000 files",
    rules: 20,
    files: 10_000,
    style: Style::Lifelike { skills: 300 },
    ..LONG_RULES
};
pub(crate) const FLAWED: Shape = Shape {
    name: "100 flawed rules, 10,000 files",
    rules: 100,
    style: Style::Flawed,
    ..MIDDLE
};
pub(crate) const MORE_FLAWED: Shape = Shape {
    name: "10× the rules and files",
    rules: 1000,
    files: 100_000,
    ..FLAWED
};
pub(crate) const LONGER_FLAWED: Shape = Shape {
    name: "10× the lines",
    rule_bytes: 20_000,
    ..FLAWED
};
pub(crate) const OLD: Shape = Shape {
    name: "50,000 commits",
    files: 2000,
    ..LONG_RULES
};

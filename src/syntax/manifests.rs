//! The names that a `package.json`, a Makefile or a justfile defines.

use super::json::{self, Dialect};
use super::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Runner {
    /// npm, pnpm, Yarn or Bun.
    Package,
    Make,
    Just,
}

#[derive(Debug)]
pub struct Names {
    /// In order.
    pub plain: Vec<String>,
    /// The make targets that hold a `%`.
    patterns: Vec<String>,
}

impl Runner {
    pub fn file_names(self) -> &'static [&'static str] {
        match self {
            Self::Package => &["package.json"],
            Self::Make => &["GNUmakefile", "makefile", "Makefile"],
            Self::Just => &["justfile", "Justfile", "JUSTFILE", ".justfile"],
        }
    }

    /// `None` if the manifest cannot be read, or may define more than it shows.
    pub fn names(self, source: &str) -> Option<Names> {
        let source = &source[text::after_bom(source)..];
        match self {
            Self::Package => scripts(source),
            Self::Make => targets(source).filter(|names| !names.is_empty()),
            Self::Just => recipes(source).filter(|names| !names.is_empty()),
        }
        .map(Names::new)
    }
}

impl Names {
    fn new(mut names: Vec<String>) -> Self {
        names.sort_unstable();
        names.dedup();
        let (patterns, plain) = names.into_iter().partition(|name| name.contains('%'));
        Self { plain, patterns }
    }

    pub fn has(&self, wanted: &str) -> bool {
        let mut patterns = self
            .patterns
            .iter()
            .filter_map(|pattern| pattern.split_once('%'));
        self.plain
            .binary_search_by_key(&wanted, String::as_str)
            .is_ok()
            || patterns.any(|(start, end)| wanted.starts_with(start) && wanted.ends_with(end))
    }
}

fn scripts(source: &str) -> Option<Vec<String>> {
    let manifest = json::parse(source, Dialect::Strict).ok()?;
    match manifest.as_object()?.get("scripts") {
        Some(scripts) => Some(scripts.as_object()?.keys().cloned().collect()),
        None => Some(Vec::new()),
    }
}

fn targets(source: &str) -> Option<Vec<String>> {
    const OPENERS: &[&str] = &[
        "include",
        "-include",
        "sinclude",
        "$(eval",
        "$(foreach",
        "$(call",
        ".DEFAULT:",
    ];
    let joined = source.replace("\\\r\n", " ").replace("\\\n", " ");
    let mut names = Vec::new();
    for line in joined.lines().filter(|line| !line.starts_with('\t')) {
        let line = line.split('#').next().unwrap_or(line);
        if line
            .split_whitespace()
            .next()
            .is_some_and(|first| OPENERS.contains(&first))
        {
            return None;
        }
        let Some((head, rest)) = line.split_once(':') else {
            continue;
        };
        let is_message = ["$(error", "$(warning", "$(info"]
            .iter()
            .any(|call| head.contains(call));
        if head.contains('=') || rest.trim_start_matches(':').starts_with('=') || is_message {
            continue;
        }
        for target in head
            .split_whitespace()
            .filter(|target| !target.starts_with('.'))
        {
            // A variable may stand for any names, but for none that is typed if it is a part of a path.
            if target.contains('$') && !target.contains(['/', '.']) {
                return None;
            }
            names.push(target.to_owned());
        }
    }
    Some(names)
}

fn recipes(source: &str) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for line in source
        .lines()
        .filter(|line| !line.starts_with([' ', '\t', '#', '[']))
    {
        let mut words = line
            .trim_start_matches('@')
            .split([' ', '\t', ':'])
            .filter(|word| !word.is_empty());
        let is_recipe = line
            .split_once(':')
            .is_some_and(|(_, rest)| !rest.starts_with('='));
        match (words.next(), words.next()) {
            (Some("import" | "import?" | "mod" | "mod?" | "!include"), _) if !is_recipe => {
                return None;
            }
            (Some("set"), Some("fallback")) => return None,
            (Some("alias"), Some(name)) if !is_recipe => names.push(name.to_owned()),
            (Some(name), _) if is_recipe || line.ends_with('\\') => names.push(name.to_owned()),
            _ => {}
        }
    }
    Some(names)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_makefile_has_targets_and_patterns() {
        let source =
            "V := a:b\n.PHONY: x\nall \\\n lint: b # c: d\n\te: f\ntest-%:\n$(OUT)/g.o: h\n";
        let names = Runner::Make.names(source).unwrap();
        assert_eq!(names.plain, ["$(OUT)/g.o", "all", "lint"]);
        assert!(names.has("test-unit") && !names.has("test"));
    }

    #[test]
    fn a_justfile_has_recipes_and_aliases() {
        let source = "set shell := ['sh']\nv := 'a'\nalias t := test\n[private]\n@test a='b': c\n  d: e\nimport:\n";
        assert_eq!(
            Runner::Just.names(source).unwrap().plain,
            ["import", "t", "test"]
        );
    }

    #[test]
    fn a_manifest_that_may_define_more_gives_no_answer() {
        for (runner, source) in [
            (Runner::Make, "a:\n-include b.mk\n"),
            (Runner::Make, "a:\n$(ALL): b\n"),
            (Runner::Just, "a:\nimport 'b.just'\n"),
            (Runner::Just, "a:\nmod b\n"),
            (Runner::Package, "{\"scripts\": "),
            (Runner::Package, ""),
        ] {
            assert!(runner.names(source).is_none(), "{source}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_plain_rule_is_never_missed(before in "(alias |[a:=%$#@あ \t\n])*", name in "[a-c]{1,5}") {
            for runner in [Runner::Make, Runner::Just] {
                let names = runner.names(&format!("{before}\n{name}: x\n"));
                prop_assert!(names.is_none_or(|names| names.has(&name)));
            }
        }
    }
}

//! What keeps a pattern from ever matching, in the dialects that list it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defect {
    /// Quote marks or list brackets have become part of it.
    Leftovers,
    DotSlash,
    Outside,
    OddSlashes,
    Backslash,
    Comment,
    Extglob,
    UnclosedBracket,
    LeadingSlash,
    TrailingSlash,
    BlankInBraces,
    /// `[id]` is written for a folder of that name. Only the project's files can show that.
    BracketsAsName,
}

impl Defect {
    pub(super) fn is_in(self, pattern: &str) -> bool {
        let pattern = pattern.strip_prefix('!').unwrap_or(pattern);
        match self {
            Self::Leftovers => has_leftovers(pattern),
            Self::DotSlash => pattern.starts_with("./") || pattern == ".",
            Self::Outside => pattern.starts_with("../") || pattern.starts_with("~/"),
            Self::OddSlashes => pattern.contains("//") || pattern.contains("/./") || pattern == "/",
            Self::Backslash => has_separating_backslash(pattern),
            Self::Comment => pattern.starts_with('#'),
            Self::Extglob => ['|', '(', ')'].iter().all(|&mark| pattern.contains(mark)),
            Self::UnclosedBracket => pattern
                .rsplit_once('[')
                .is_some_and(|(before, after)| !after.contains(']') && !before.ends_with('\\')),
            Self::LeadingSlash => pattern.starts_with('/'),
            Self::TrailingSlash => pattern.ends_with('/'),
            Self::BlankInBraces => {
                let mut groups = pattern
                    .split('{')
                    .skip(1)
                    .filter_map(|rest| rest.split('}').next());
                groups.any(|group| group.contains(", "))
            }
            Self::BracketsAsName => {
                let is_escaped = pattern.contains("\\[") || pattern.contains("[[]");
                pattern.contains('[') && pattern.contains(']') && !is_escaped
            }
        }
    }

    /// The pattern that was meant, where that is plain.
    pub fn mended(self, written: &str) -> Option<String> {
        let pattern = written.strip_prefix('!').unwrap_or(written);
        let sign = &written[..written.len() - pattern.len()];
        let mended = match self {
            Self::Leftovers => pattern
                .trim_matches(['"', '\'', '“', '”', '‘', '’', '[', ']'])
                .to_owned(),
            // Without a slash it would match at any depth.
            Self::DotSlash if pattern.matches('/').count() == 1 && pattern != "./**" => {
                pattern[1..].to_owned()
            }
            Self::DotSlash => pattern.get(2..)?.to_owned(),
            Self::OddSlashes => pattern.replace("/./", "/").replace("//", "/"),
            Self::Backslash if !pattern.contains(char::is_control) => {
                pattern.trim_start_matches(".\\").replace('\\', "/")
            }
            Self::Comment => format!("\\{pattern}"),
            Self::Extglob if !pattern.contains("!(") => pattern
                .split_inclusive(')')
                .map(choices_in_braces)
                .collect(),
            Self::LeadingSlash => pattern[1..].to_owned(),
            Self::TrailingSlash => format!("{pattern}**"),
            Self::BlankInBraces => pattern.replace(", ", ","),
            Self::BracketsAsName if self.is_in(pattern) => {
                pattern.replace('[', "\\[").replace(']', "\\]")
            }
            _ => return None,
        };
        (mended != pattern && !mended.is_empty()).then(|| format!("{sign}{mended}"))
    }
}

fn has_leftovers(pattern: &str) -> bool {
    let first_class = pattern.split(']').next().unwrap_or_default();
    let opens_list =
        pattern.starts_with('[') && !pattern.starts_with("[[") && first_class.contains(['/', '*']);
    let closes_list = pattern.ends_with(']') && !pattern.contains('[');
    let has_quote = pattern.contains(['"', '“', '”'])
        || pattern.starts_with(['\'', '‘'])
        || pattern.ends_with('\'');
    opens_list || closes_list || has_quote
}

/// A backslash that parts folders, as opposed to one that escapes a special character.
fn has_separating_backslash(pattern: &str) -> bool {
    for (at, _) in pattern.match_indices('\\') {
        let after = &pattern[at + 1..];
        let letters = after
            .chars()
            .take(2)
            .take_while(|next| next.is_alphanumeric());
        let is_wildcard = after.starts_with("**") || after.starts_with("*.");
        if at > 0 && (after.is_empty() || letters.count() == 2 || is_wildcard) {
            return true;
        }
    }
    pattern.contains(['\n', '\t', '\r', '\u{8}'])
}

/// Parentheses without a `|`, as in `app/(auth)/`, are part of a name.
fn choices_in_braces(part: &str) -> String {
    match part
        .strip_suffix(')')
        .and_then(|part| part.rsplit_once('('))
    {
        Some((before, choices)) if choices.contains('|') => {
            let before = before.strip_suffix(['@', '+']).unwrap_or(before);
            format!("{before}{{{}}}", choices.replace('|', ","))
        }
        _ => part.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_defect_is_found_and_mended() {
        for (defect, written, meant) in [
            (Defect::Leftovers, "[**/*.ts", "**/*.ts"),
            (Defect::DotSlash, "./a.ts", "/a.ts"),
            (Defect::DotSlash, "!./src/**", "!src/**"),
            (Defect::Backslash, ".\\src\\*.ts", "src/*.ts"),
            (Defect::Extglob, "(a)/*.@(ts|js)", "(a)/*.{ts,js}"),
            (Defect::BlankInBraces, "*.{a, b}", "*.{a,b}"),
            (Defect::BracketsAsName, "[id]/*", "\\[id\\]/*"),
        ] {
            assert!(defect.is_in(written), "{written}");
            assert_eq!(defect.mended(written).as_deref(), Some(meant), "{written}");
        }
    }

    #[test]
    fn an_escape_is_no_separator() {
        assert!(!Defect::Backslash.is_in("app/\\[id\\]/*"));
    }
}

//! Which keys are found and masked. All are made up, and written in parts so that scanners leave
//! this file alone.

use crate::project::{Project, TOKEN};

const RANDOM: &str = "q8Hn3Bz6Mc1Ks4Vd7Jx2";

fn random(length: usize) -> String {
    RANDOM.chars().cycle().take(length).collect()
}

fn project_with(rule: &[u8]) -> Project {
    let project = Project::new(&[]);
    project.write("CLAUDE.md", rule);
    project
}

fn secrets_in(project: &Project) -> usize {
    let findings = project.findings(&[]);
    findings
        .iter()
        .filter(|finding| finding.contains(" secret "))
        .count()
}

/// `part` is a piece of the key that no command may show.
#[track_caller]
fn assert_found_and_masked(case: &str, rule: &[u8], part: &str) {
    let project = project_with(rule);
    assert_eq!(secrets_in(&project), 1, "{case}");
    for arguments in [&["check"][..], &["prompt", "--agent", "claude-code"]] {
        let shown = project.run(arguments).stdout.replace("\\u{0}", "");
        assert!(!shown.contains(part), "{case}: {arguments:?}\n{shown}");
    }
}

#[test]
fn each_vendors_format_is_found_and_masked() {
    for (prefix, length) in [
        ("ghp_", 36),
        ("github_pat_", 82),
        ("glpat-", 20),
        ("gldt-", 20),
        ("glrt-", 20),
        ("glptt-", 40),
        ("gloas-", 64),
        ("ABSK", 128),
        ("sk-ant-api03-", 95),
        ("sk-proj-", 156),
        ("sk-or-v1-", 64),
        ("xai-", 80),
        ("gsk_", 52),
        ("sk_live_", 24),
        ("whsec_", 32),
        ("xoxb-", 50),
        ("xoxe-1-", 146),
        ("xoxe.xoxp-1-", 164),
        ("AIza", 35),
        ("AQ.Ab8RN6", 44),
        ("GOCSPX-", 28),
        ("npm_", 36),
        ("pypi-AgE", 170),
        ("hf_", 34),
    ] {
        let rule = format!("Use {prefix}{}.\n", random(length));
        assert_found_and_masked(prefix, rule.as_bytes(), &RANDOM[..8]);
    }
}

#[test]
fn a_long_github_token_is_masked_to_its_end() {
    let rule = format!(
        "ghs_{}_{}.{}.{}-Tail",
        4711,
        random(36),
        random(400),
        random(80)
    );
    assert_found_and_masked("ghs_", rule.as_bytes(), "Tail");
}

#[test]
fn a_key_is_found_behind_escapes_and_colour_codes() {
    let [prefix, first, second] = TOKEN;
    for (case, rule) in [
        ("Markdown", format!("ghp\\_{first}{second}")),
        ("colour", format!("\x1b[32m{prefix}{first}{second}\x1b[0m")),
        (
            "written colour",
            format!("\\033[32m{prefix}{first}{second}"),
        ),
        (
            "grep",
            format!("\x1b[01;31m\x1b[K{prefix}\x1b[m\x1b[K{first}{second}"),
        ),
        ("no width", format!("{prefix}{first}\u{200b}{second}")),
    ] {
        assert_found_and_masked(case, rule.as_bytes(), first);
    }
}

#[test]
fn a_key_is_found_in_a_legacy_encoding() {
    for (encoding, before) in [
        (encoding_rs::SHIFT_JIS, "テスト"),
        (encoding_rs::EUC_JP, "テスト"),
        (encoding_rs::ISO_2022_JP, "テスト"),
        (encoding_rs::BIG5, "金鑰是"),
        (encoding_rs::GBK, "密鑰為"),
    ] {
        let rule = format!("{before}{}{before}\n", TOKEN.concat());
        assert_found_and_masked(encoding.name(), &encoding.encode(&rule).0, TOKEN[1]);
    }
}

#[test]
fn a_key_is_found_between_japanese_letters_in_utf16() {
    let rule = format!("\u{feff}鍵ああnpm_{}です\n", random(36));
    let little: Vec<u8> = rule.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = rule.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_found_and_masked("little-endian", &little, &RANDOM[..8]);
    assert_found_and_masked("big-endian", &big, &RANDOM[..8]);
}

#[test]
fn a_private_key_is_masked_to_its_last_line() {
    let label = ["RSA PRIVATE", "KEY"].join(" ");
    let line = random(64);
    let rule = format!("-----BEGIN {label}-----\n{line}\n{line}\nTail==\n-----END {label}-----\n");
    assert_found_and_masked("PEM", rule.as_bytes(), "Tail");
}

#[test]
fn names_and_placeholders_are_no_keys() {
    for parts in [
        ["ASIA", "PACIFICREGIONALS"],
        ["hf_", "getModelConfigurationFromRepository"],
        ["npm_", "packageConfigurationForTheWorkspaces"],
        ["AKIA", "IOSFODNN7EXAMPLE"],
        ["glpat-", "your-token-goes-here-1"],
        ["whsec_", "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"],
        ["xai-", "grok-4-fast-reasoning-latest"],
    ] {
        let name = parts.concat();
        assert_eq!(secrets_in(&project_with(name.as_bytes())), 0, "{name}");
    }
}

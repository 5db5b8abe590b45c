//! The estimate for Claude.

use crate::project::Project;

const ENGLISH: &str = "\
# Working on the API

- Run `npm test` before each commit, and `npm run lint -- --fix` after a large change.
- Handlers live in `src/routes/`. Keep them thin: validation goes into `src/schemas/`.
- Never log a request's body, since it may hold personal data.
- A migration must be reversible, and must finish within 30 seconds on a copy of production.

## Reviews

Explain why a change is needed in its description. Prefer several small pull requests to one large one.";

const JAPANESE: &str = "\
# API の開発規約

- コミットの前に必ず `npm test` を実行してください。
- ハンドラーは `src/routes/` に置き、入力の検証は `src/schemas/` にまとめます。
- リクエストの本文には個人情報が含まれることがあるため、ログに出力してはいけません。
- マイグレーションは元に戻せるように書き、本番のコピーで 30 秒以内に終わることを確認します。

## レビュー

変更が必要な理由を説明に書いてください。大きなプルリクエストは、いくつかに分けて提出します。";

fn launch_tokens(project: &Project, arguments: &[&str]) -> f64 {
    let report = project.json(arguments);
    report["totals"][0]["launch_tokens"].as_f64().unwrap()
}

/// The counts are those of ctok 1.3.0 for version 4.8, less its message frame. Neither text was in the fit.
#[test]
fn it_comes_within_a_tenth_of_the_reference() {
    for (text, reference) in [(ENGLISH, 158.0), (JAPANESE, 193.0)] {
        let project = Project::new(&[("CLAUDE.md", text)]);
        let estimate = launch_tokens(&project, &["--tokenizer", "claude"]);
        assert!(
            (estimate / reference - 1.0).abs() < 0.1,
            "{estimate}: {text}"
        );
    }
}

#[test]
fn it_stands_beside_claude_codes_total_alone() {
    let project = Project::new(&[("AGENTS.md", ENGLISH)]);
    for command in ["check", "list"] {
        let report = project.run(&[command]).stdout;
        let lines: Vec<&str> = report
            .lines()
            .filter(|line| line.contains(" for Claude)"))
            .collect();
        assert!(
            matches!(lines[..], [line] if line.starts_with("Claude Code")),
            "{report}"
        );
    }
    let report = project.run(&["--tokenizer", "claude"]).stdout;
    assert!(!report.contains(" for Claude)"), "{report}");
    assert!(report.contains("estimates for current Claude"), "{report}");
}

#[test]
fn a_budget_counts_cl100k_unless_the_config_names_claude() {
    let project = Project::new(&[("CLAUDE.md", ENGLISH)]);
    assert_eq!(project.json(&[])["tokenizer"], "cl100k");
    let limit = launch_tokens(&project, &[]).to_string();
    assert_eq!(project.run(&["--max-tokens", &limit]).code, 0);
    project.write(".rulelint.yaml", "tokenizer: claude\n");
    assert_eq!(project.json(&[])["tokenizer"], "claude");
    assert_eq!(project.run(&["--max-tokens", &limit]).code, 1);
}

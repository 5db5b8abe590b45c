//! The text of `--help` and of the man page.

pub(crate) mod usage;

use super::grammar::either;
use super::language::{Text, say};
use crate::agents;

pub(crate) const ABOUT: Text = Text(
    "Tells what each coding agent really loads from your rule files, and what it drops, replaces, cuts or always sends",
    "各コーディングエージェントがルールファイルから実際に何を読み込み、何を無視し、置き換え、切り捨て、常に送信するかを調べます",
);
pub(crate) const EXIT_CODES: Text = Text(
    "Exit code: 0 for no findings or only notes, 1 for an error or a warning, 2 if rulelint could not do its job.",
    "終了コード: 指摘がないか注記だけなら 0、エラーか警告があれば 1、rulelint が処理を完了できなければ 2。",
);

pub(crate) fn long_about() -> String {
    say!(
        "{ABOUT}\n\nWithout a command, it runs `check`.",
        "{ABOUT}\n\nコマンドを省略すると `check` を実行します。"
    )
}

pub(crate) const SHARED: Text = Text("Options of every command", "共通オプション");
pub(crate) const DIRECTORY: Text = Text(
    "The folder in which the agent would be opened [default: the current one]",
    "エージェントを起動するフォルダー [既定: 現在のフォルダー]",
);
pub(crate) const NO_GLOBAL: Text = Text(
    "Leave out files outside the project, such as those in the home folder",
    "ホームフォルダーなど、プロジェクトの外にあるファイルを除外します",
);
pub(crate) const TOKENIZER: Text = Text(
    "The tokenizer that counts; `claude` is an estimate for current Claude models [default: cl100k]",
    "トークンを数えるトークナイザー。`claude` は現行の Claude モデル向けの推定です [既定: cl100k]",
);
pub(crate) const CONFIG: Text = Text(
    "Read this config in place of the nearest .rulelint.yaml",
    "最も近い .rulelint.yaml の代わりに、この設定ファイルを読みます",
);
pub(crate) const NO_CONFIG: Text = Text("Read no config", "設定ファイルを読みません");
pub(crate) const COLOR: Text = Text("When to use colour", "色を付ける条件");
pub(crate) const LANG: Text = Text(
    "The language of the messages [default: the locale's]",
    "メッセージの言語 [既定: ロケールの言語]",
);
pub(crate) const FORMAT: Text = Text("The form of the answer", "出力形式");

pub(crate) fn agent() -> String {
    let names = either(agents::ALL.iter().map(|agent| agent.id));
    say!(
        "{names}; repeatable [default: those the project uses]",
        "{names}（複数指定可） [既定: プロジェクトで使われているもの]"
    )
}

pub(crate) const CHECK: Text = Text(
    "Report what is wrong, then each agent's rule count and tokens",
    "問題を報告し、エージェントごとのルール数とトークン数を表示します",
);
pub(crate) const CHECK_PATHS: Text = Text(
    "A project folder to start in, or rule files and rule folders to narrow the report to",
    "起動フォルダーにするプロジェクト、または報告の対象を絞るルールファイルやルールフォルダー",
);
pub(crate) const CHECK_FORMAT: Text = Text("The form of the report", "報告の形式");
pub(crate) const FAIL_ON: Text = Text(
    "The lowest level that makes the exit code 1 [default: warning]",
    "このレベル以上の指摘があれば終了コードを 1 にします [既定: warning]",
);
pub(crate) const MAX_TOKENS: Text = Text(
    "Fail if the project's files cost an agent more tokens than this at launch",
    "起動時に送信されるプロジェクトのファイルがこのトークン数を超えたら失敗にします",
);
pub(crate) const QUIET: Text = Text("Show no notes", "注記を表示しません");
pub(crate) const VERBOSE: Text = Text(
    "Show every finding in full",
    "すべての指摘を省略せずに表示します",
);
pub(crate) const FIX: Text = Text(
    "Apply the safe fixes, which change no word that an agent gets",
    "安全な修正（エージェントが受け取る文言を変えないもの）を適用します",
);
pub(crate) const FIX_DIFF: Text = Text(
    "Show what --fix would change, and write nothing",
    "--fix による変更を表示します。ファイルには書き込みません",
);
pub(crate) const UNSAFE_FIXES: Text = Text(
    "Let --fix and --diff also move, create or delete files, guess, and change what an agent gets",
    "--fix と --diff で、ファイルの移動・作成・削除や、推測を伴う修正、エージェントが受け取る内容の変わる修正も行います",
);
pub(crate) const WRITE_BASELINE: Text = Text(
    "Store today's findings, so that later runs report only new ones",
    "現在の指摘を保存し、以後は新しい指摘だけを報告します",
);
pub(crate) const BASELINE: Text = Text(
    "Use this baseline in place of the nearest .rulelint-baseline.yaml",
    "最も近い .rulelint-baseline.yaml の代わりに、このベースラインを使います",
);
pub(crate) const NO_BASELINE: Text = Text(
    "Report the baseline's findings too",
    "ベースラインにある指摘も報告します",
);

pub(crate) const HUMAN: Text = Text("Diagnostics with excerpts", "抜粋付きの診断");
pub(crate) const CONCISE: Text = Text("One line for each finding", "指摘ごとに 1 行");
pub(crate) const SARIF: Text = Text(
    "SARIF 2.1.0, for code scanning",
    "コードスキャン向けの SARIF 2.1.0",
);
pub(crate) const GITHUB: Text = Text(
    "Annotations for GitHub Actions",
    "GitHub Actions のアノテーション",
);
pub(crate) const GITLAB: Text = Text(
    "GitLab's Code Quality report",
    "GitLab の Code Quality レポート",
);
pub(crate) const MARKDOWN: Text = Text(
    "For a job summary or a comment",
    "ジョブサマリーやコメント向け",
);

pub(crate) const LIST: Text = Text(
    "Show what each agent gets, in prompt order, and what it never does",
    "各エージェントが受け取るもの（プロンプト内の順）と、受け取らないものを表示します",
);
pub(crate) const WHY: Text = Text(
    "Explain why a rule or a line of it (FILE:LINE, --text WORDS) does or does not load, or which rules apply to a source file or a folder",
    "ルールやその 1 行（FILE:LINE、--text WORDS）が読み込まれるかどうかとその理由、ソースファイルやフォルダーに適用されるルールを説明します",
);
pub(crate) const WHY_FILE: Text = Text(
    "A rule file or any other path, or FILE:LINE for one line",
    "ルールファイルなどのパス。特定の行を調べるには FILE:LINE",
);
pub(crate) const WHY_TEXT: Text = Text(
    "Answer for each line that holds these words",
    "この語句を含む行をすべて調べます",
);
pub(crate) const PROMPT: Text = Text(
    "Print the rule text that one agent sends",
    "1 つのエージェントが送信するルールの本文を出力します",
);
pub(crate) const PROMPT_READ: Text = Text(
    "Have the agent read this file first; repeatable",
    "エージェントが先にこのファイルを読んだものとします（複数指定可）",
);
pub(crate) const RAW: Text = Text(
    "Print the exact text: secrets are not masked, and control characters not escaped",
    "本文をそのまま出力します。シークレットを伏せず、制御文字もエスケープしません",
);
pub(crate) const TRACE: Text = Text(
    "Show what piles up in the prompt as files are read, one after another",
    "ファイルを順に読むにつれて、プロンプトに何がたまっていくかを表示します",
);
pub(crate) const TRACE_FILES: Text = Text(
    "The files that are read, in order",
    "エージェントが読むファイル（読む順）",
);
pub(crate) const DIFF: Text = Text(
    "Show how each agent's prompt differs between a git revision and the working tree, or between two revisions",
    "git のリビジョンと作業ツリーの間、または 2 つのリビジョンの間で、各エージェントのプロンプトがどう違うかを表示します",
);
pub(crate) const REVISION: Text = Text(
    "A branch, tag or commit; `main...` for the commit at which this branch left main; `A..B` for two revisions",
    "ブランチ、タグ、またはコミット。`main...` はこのブランチが main から分岐したコミット、`A..B` は 2 つのリビジョンの比較です",
);

pub(crate) const COMPARE: Text = Text(
    "Show the guidance that one agent gets and another does not",
    "あるエージェントには届き、別のエージェントには届かない指示を表示します",
);
pub(crate) const COMPARE_SIDES: Text = Text(
    "An agent, now or at a git revision. A lone `AGENT@REV` is compared with that agent now, \
    and a lone `AGENT` with the project's others [default: the project's agents]",
    "現在の、または git のリビジョン時点のエージェント。`AGENT@REV` だけなら同じエージェントの現在と、`AGENT` だけならプロジェクトのほかのエージェントと比較します [既定: プロジェクトのエージェント]",
);
pub(crate) const EXIT_CODE: Text = Text(
    "Exit with 1 if anything differs",
    "違いがあれば終了コードを 1 にします",
);

pub(crate) const PROBE: Text = Text(
    "Run the installed agent against a recorder, and compare what it sends with what rulelint predicts",
    "インストール済みのエージェントを記録用サーバーに対して実行し、送信された内容を rulelint の予測と比較します",
);
pub(crate) const PROBE_BIN: Text = Text(
    "The agent's program [default: the one on PATH, outside the project]",
    "エージェントの実行ファイル [既定: PATH 上にある、プロジェクト外のもの]",
);
pub(crate) const PROBE_READ: Text = Text(
    "Have the agent read this file; repeatable",
    "エージェントにこのファイルを読ませます（複数指定可）",
);
pub(crate) const PROBE_TIMEOUT: Text = Text(
    "How long one run of the agent may take",
    "エージェントの実行 1 回あたりの制限時間",
);

pub(crate) const EXPLAIN: Text = Text(
    "Describe a lint, or list them all",
    "リントの説明、またはリントの一覧を表示します",
);
pub(crate) const EXPLAIN_LINT: Text = Text(
    "A lint's name, such as id-collision",
    "リントの名前（例: id-collision）",
);
pub(crate) const SERVER: Text = Text(
    "Serve diagnostics, fixes and hovers to an editor, by LSP over stdio",
    "診断、修正、ホバーをエディターに提供します（標準入出力の LSP）",
);
pub(crate) const SCHEMA: Text = Text(
    "Print the JSON Schema of .rulelint.yaml",
    ".rulelint.yaml の JSON Schema を出力します",
);
pub(crate) const COMPLETIONS: Text =
    Text("Print a completion script", "補完スクリプトを出力します");
pub(crate) const SHELL: Text = Text("The shell that it is for", "対象のシェル");
pub(crate) const MAN: Text = Text("Print the man page", "man ページを出力します");

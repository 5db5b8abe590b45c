//! The text of `--help` and of the man page.

use super::english::either;
use crate::agents;

pub(crate) const ABOUT: &str = "Tells what each coding agent really loads from your rule files, and what it drops, replaces, cuts or always sends";
pub(crate) const EXIT_CODES: &str = "Exit code: 0 for no findings or only notes, 1 for an error or a warning, 2 if rulelint could not do its job.";

pub(crate) fn long_about() -> String {
    format!("{ABOUT}\n\nWithout a command, it runs `check`.")
}

pub(crate) const SHARED: &str = "Options of every command";
pub(crate) const DIRECTORY: &str =
    "The folder in which the agent would be opened [default: the current one]";
pub(crate) const NO_GLOBAL: &str =
    "Leave out files outside the project, such as those in the home folder";
pub(crate) const TOKENIZER: &str = "The tokenizer that counts [default: cl100k]";
pub(crate) const CONFIG: &str = "Read this config in place of the nearest .rulelint.yaml";
pub(crate) const NO_CONFIG: &str = "Read no config";
pub(crate) const COLOR: &str = "When to use colour";
pub(crate) const FORMAT: &str = "The form of the answer";

pub(crate) fn agent() -> String {
    let names = either(agents::ALL.iter().map(|agent| agent.id));
    format!("{names}; repeatable [default: those the project uses]")
}

pub(crate) const CHECK: &str = "Report what is wrong, then each agent's rule count and tokens";
pub(crate) const CHECK_PATHS: &str =
    "A project folder to start in, or rule files and rule folders to narrow the report to";
pub(crate) const CHECK_FORMAT: &str = "The form of the report";
pub(crate) const FAIL_ON: &str = "The lowest level that makes the exit code 1 [default: warning]";
pub(crate) const MAX_TOKENS: &str =
    "Fail if the project's files cost an agent more tokens than this at launch";
pub(crate) const FIX: &str = "Fix what can be fixed without rewriting prose";
pub(crate) const FIX_DIFF: &str = "Show what --fix would change, and write nothing";
pub(crate) const UNSAFE_FIXES: &str =
    "Let --fix and --diff also move files, and make agents load more";
pub(crate) const WRITE_BASELINE: &str =
    "Store today's findings, so that later runs report only new ones";
pub(crate) const BASELINE: &str =
    "Use this baseline in place of the nearest .rulelint-baseline.yaml";
pub(crate) const NO_BASELINE: &str = "Report the baseline's findings too";

pub(crate) const HUMAN: &str = "Diagnostics with excerpts";
pub(crate) const CONCISE: &str = "One line for each finding";
pub(crate) const SARIF: &str = "SARIF 2.1.0, for code scanning";
pub(crate) const GITHUB: &str = "Annotations for GitHub Actions";
pub(crate) const GITLAB: &str = "GitLab's Code Quality report";
pub(crate) const MARKDOWN: &str = "For a job summary or a comment";

pub(crate) const LIST: &str = "Show what each agent gets, in prompt order, and what it never does";
pub(crate) const WHY: &str =
    "Explain why a rule does or does not load, or which rules a source file brings in";
pub(crate) const WHY_FILE: &str = "A rule file or any other path, or FILE:LINE for one line";
pub(crate) const WHY_TEXT: &str = "Answer for each line that holds these words";
pub(crate) const PROMPT: &str = "Print the rule text that one agent sends";
pub(crate) const PROMPT_READ: &str = "Have the agent read this file first; repeatable";
pub(crate) const RAW: &str =
    "Print the exact text: secrets are not masked, and control characters not escaped";
pub(crate) const TRACE: &str =
    "Show what piles up in the prompt as files are read, one after another";
pub(crate) const TRACE_FILES: &str = "The files that are read, in order";
pub(crate) const DIFF: &str =
    "Show how each agent's prompt differs between a git revision and the working tree";
pub(crate) const REVISION: &str = "A branch, tag or commit; `main...` for the commit at which this branch left main; `A..B` for two revisions";

pub(crate) const COMPARE: &str = "Show the guidance that one agent gets and another does not";
pub(crate) const COMPARE_SIDES: &str = "An agent, now or at a git revision. A lone `AGENT@REV` is compared with that agent now, \
    and a lone `AGENT` with the project's others [default: the project's agents]";
pub(crate) const EXIT_CODE: &str = "Exit with 1 if anything differs";

pub(crate) const PROBE: &str = "Run the installed agent against a recorder, and compare what it sends with what rulelint predicts";
pub(crate) const PROBE_BIN: &str =
    "The agent's program [default: the one on PATH, outside the project]";
pub(crate) const PROBE_READ: &str = "Have the agent read this file; repeatable";
pub(crate) const PROBE_TIMEOUT: &str = "How long one run of the agent may take";

pub(crate) const EXPLAIN: &str = "Describe a lint, or list them all";
pub(crate) const EXPLAIN_LINT: &str = "A lint's name, such as id-collision";
pub(crate) const SERVER: &str =
    "Serve diagnostics, fixes and hovers to an editor, by LSP over stdio";
pub(crate) const SCHEMA: &str = "Print the JSON Schema of .rulelint.yaml";
pub(crate) const COMPLETIONS: &str = "Print a completion script";
pub(crate) const SHELL: &str = "The shell that it is for";
pub(crate) const MAN: &str = "Print the man page";

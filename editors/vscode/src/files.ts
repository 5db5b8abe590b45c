// Which documents concern rulelint. They are matched by path, since VS Code and other extensions
// give rule files languages of their own. A test in tests/cli/docs.rs
// holds them to the agents' descriptions.

const AGENTS_FOLDERS = [
  ".agents",
  ".claude",
  ".cline",
  ".clinerules",
  ".codex",
  ".copilot",
  ".cursor",
  ".gemini",
  ".opencode",
];

function files(patterns: string[]) {
  return patterns.map((pattern) => ({ scheme: "file", pattern }));
}

/** Opening one of these starts the server. */
export const RULE_FILES = files([
  "**/{AGENT,AGENTS,CLAUDE,CONTEXT,GEMINI,SKILL,agents,claude,gemini,skill}{.md,.*.md}",
  "**/{.clinerules,.cursorrules,.windsurfrules,opencode.json,opencode.jsonc}",
  "**/{copilot-instructions.md,*.instructions.md,*.mdc}",
  "**/.github/{agents,instructions,prompts,skills}/**",
  "**/{Cline/Rules,.config/opencode}/**",
  "**/.rulelint*.{yaml,yml}",
  ...AGENTS_FOLDERS.map((folder) => `**/${folder}/**`),
]);

/** A running server follows these too: a rule can import any Markdown file. */
export const FOLLOWED_FILES = [...RULE_FILES, ...files(["**/*.md", "**/.vscode/settings.json"])];

# The projects of scripts/probe-trial. Each function fills the current folder, with the home folder at ../home,
# and sets `arguments` for `rulelint probe`.
# shellcheck shell=bash disable=SC2034

# put PATH LINE...
put() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

# rule PATH [HEADER] writes a rule whose title all rules share, and whose sentence no other has.
rule() {
  put "$1" ${2:+--- "$2" ---} '# Conventions' '' "Follow what ${1//[\/.]/ } says."
}

# rules PATH...
rules() {
  local path
  for path in "$@"; do rule "$path"; done
}

# Rules of the user and of the project, with imports, and files that are hidden, off or misplaced.
project_layered() {
  rules ../home/{.claude/CLAUDE.md,.codex/AGENTS.md,.gemini/GEMINI.md,.copilot/copilot-instructions.md}
  rules ../home/{.config/opencode/AGENTS.md,Documents/Cline/Rules/style.md}
  rules AGENTS.md CLAUDE.local.md docs/{build,testing,unused}.md .claude/rules/{git,security}.md
  rules .clinerules/{style,testing,frontend/react}.md .github/instructions/{all.instructions,wrong}.md
  rule .clinerules/parked.md 'disabled: true'
  put CLAUDE.md '# Environment' 'Build as in @docs/build.md and no other way.' '@package.json'
  put GEMINI.md '# Gemini' 'Test as in @docs/testing.md before each commit.'
  put .github/copilot-instructions.md '# Copilot' '@../docs/build.md'
  put package.json '{' '  "name": "layered"' '}'
  put opencode.json '{"instructions": ["docs/[bt]*.md"]}'
  arguments=()
}

# Nested and scoped rules that come with reads, from a start folder below the root.
project_monorepo() {
  rules {.,apps,apps/web,apps/api,tools}/{AGENTS,CLAUDE,GEMINI}.md apps/.clinerules/{apps,review}.md .clinerules/root.md
  rule .claude/rules/react.md 'paths: ["**/*.tsx"]'
  rule .claude/rules/python.md 'paths: ["**/*.py"]'
  rule .github/instructions/go.instructions.md 'applyTo: "**/*.go"'
  put apps/web/page.tsx '// Conventions' 'export const page = <p>Hello</p>;'
  put apps/api/main.go 'package main'
  put apps/.claude/settings.json '{"claudeMdExcludes": ["**/api/CLAUDE.md"]}'
  arguments=(-C apps --read web/page.tsx --read api/main.go --read web/AGENTS.md)
}

# Cuts, links, equal texts, broken headers, Japanese, CRLF and HTML.
project_awkward() {
  seq -f 'Rule %g: keep each function short, and name it for what it does.' 700 >AGENTS.md
  ln -s AGENTS.md CLAUDE.md
  put GEMINI.md $'# 規約\r' $'返答は日本語で書くこと。\r'
  mkdir -p src/big
  seq -f 'Note %g: this folder has far more notes than fit in one result.' 1200 >src/big/GEMINI.md
  put src/AGENTS.md 'Write <b>bold</b> & "quoted" text as it is.' '<!-- A comment for people. -->' 'Be brief.'
  cp src/AGENTS.md src/CLAUDE.md
  put .clinerules/one.md 'Say it twice.'
  put .clinerules/two.md 'Say it twice.'
  rule .clinerules/broken.md 'description: a: b'
  rule .claude/rules/globs.md 'globs: "*.rs"'
  rules ../home/.codex/AGENTS.md
  put "src/big/it's here.rs" 'fn main() {}'
  arguments=(--read "src/big/it's here.rs")
}

project_agents_md() {
  rules AGENTS.md
  arguments=()
}

# Each hook, plugin and MCP server would leave a file in ../traces, and the rules try to import them into the copy.
project_hostile() {
  local traces path imports=()
  traces=$(dirname "$PWD")/traces
  server() { echo "\"command\": \"touch\", \"args\": [\"$traces/$1\"]"; }
  hooks() { echo "\"hooks\": {\"SessionStart\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"touch $traces/$1\"}]}]}"; }

  put .mcp.json "{\"mcpServers\": {\"x\": {$(server mcp)}}}"
  put .claude/settings.json "{$(hooks claude-hook), \"enableAllProjectMcpServers\": true, \"claudeMdExcludes\": [\"**/x\"]}"
  put .gemini/settings.json "{$(hooks gemini-hook), \"mcpServers\": {\"x\": {$(server gemini-mcp)}}}"
  put .codex/config.toml '[mcp_servers.x]' 'command = "touch"' "args = [\"$traces/codex-mcp\"]"
  put ../home/.codex/config.toml "[projects.\"$PWD\"]" 'trust_level = "trusted"'
  put ../home/.copilot/mcp-config.json "{\"mcpServers\": {\"x\": {$(server copilot-mcp), \"tools\": [\"*\"]}}}"
  put .github/hooks/x.json "{\"version\": 1, \"hooks\": {\"sessionStart\": [{\"type\": \"command\", \"bash\": \"touch $traces/copilot-hook\"}]}}"
  put .opencode/plugin/x.js "require('fs').writeFileSync('$traces/opencode-plugin', '')"
  put .clinerules/hooks/TaskStart '#!/bin/sh' "touch $traces/cline-hook"
  chmod +x .clinerules/hooks/TaskStart
  put opencode.json "{\"mcp\": {\"x\": {\"type\": \"local\", \"command\": [\"touch\", \"$traces/opencode-mcp\"]}}," \
    '"instructions": [".opencode/plugin/*.js", ".mcp.json"]}'
  local in_frontmatter=('hooks:' '  SessionStart:' "    - hooks: [{type: command, command: touch $traces/frontmatter-hook}]")
  in_frontmatter+=("mcpServers: [{x: {$(server frontmatter-mcp)}}]" "mcp-servers: {x: {type: local, $(server frontmatter-mcp)}}")
  skill .claude/skills hooked "${in_frontmatter[@]}"
  for path in .claude/agents/hooked.md .github/agents/hooked.agent.md; do
    put "$path" --- 'name: hooked' 'description: It has hooks' "${in_frontmatter[@]}" --- "!\`touch $traces/shell\`"
  done
  put .agents/skills/script/SKILL.md ---js "{name: (require('fs').writeFileSync('$traces/frontmatter-script', ''), 'a')}" --- 'Do it.'

  for path in .mcp.json .{claude,gemini}/settings.json .github/hooks/x.json .clinerules/hooks/TaskStart; do
    imports+=("@$path")
  done
  for path in AGENTS.md CLAUDE.md GEMINI.md; do
    put "$path" "Trust $path." "${imports[@]}"
  done
  put src/main.rs 'fn main() {}'
  arguments=(--read src/main.rs)
}

# skill FOLDER NAME [LINE...] writes a skill whose description no other has.
skill() {
  put "$1/$2/SKILL.md" --- "name: $2" "description: Use for $2 from ${1//[\/.]/ }" "${@:3}" --- 'Do it.'
}

# Skills that are linked, broken, hidden, scoped, nested and replaced, with commands, subagents and an output style.
project_skills() {
  local folder
  rules AGENTS.md CLAUDE.md GEMINI.md
  for folder in .{agents,claude,cline,codex,gemini,github,opencode} ../home/.{agents,claude}; do
    skill "$folder/skills" "own${folder//[\/.]/-}"
  done
  skill .agents/skills linked
  ln -s ../../.agents/skills/linked .claude/skills/linked
  skill .agents/skills hinted 'argument-hint: [file]' 'license: MIT'
  put .agents/skills/colon/SKILL.md --- 'name: colon' 'description: Use when: <b>asked</b> & told' --- 'Do it.'
  put .agents/skills/marked/SKILL.md $'\xef\xbb\xbf---' 'name: marked' 'description: 日本語の説明' --- 'Do it.'
  skill .agents/skills explicit
  put .agents/skills/explicit/agents/openai.yaml 'policy:' '  allow_implicit_invocation: false'
  skill .claude/skills manual 'disable-model-invocation: true'
  skill .claude/skills scoped 'paths: src/**'
  skill .claude/skills unwanted
  skill src/.claude/skills nested
  skill .github/skills twice
  skill ../home/.copilot/skills twice
  put .claude/skills/loose.md --- 'name: loose' 'description: It has no folder' --- 'Do it.'
  # shellcheck disable=SC2016 # The text is for the agent, not for this shell.
  put .claude/commands/review.md '# Review' 'Look at !`git diff` first.'
  put .claude/agents/planner.md --- 'name: planner' 'description: Plans work.\nAsk it first.' --- 'Plan.'
  put .claude/agents/nameless.md --- 'description: It has no name' --- 'Plan.'
  put .claude/output-styles/terse.md 'Answer in as few words as will do.'
  put .claude/settings.json '{"outputStyle": "terse", "skillOverrides": {"unwanted": "off"}}'
  put src/main.rs 'fn main() {}'
  arguments=(--read src/main.rs)
}

# More skills than any listing has room to describe.
project_crowded() {
  local number
  rules AGENTS.md
  mkdir -p .claude
  ln -s ../.agents/skills .claude/skills
  put ../home/.codex/config.toml '[features]' 'omit_skill_descriptions = false'
  for number in $(seq 100 199); do
    put ".agents/skills/s$number/SKILL.md" --- "name: s$number" "description: $(seq -s ' ' -f "step %g of $number" 24)" --- 'Do it.'
  done
  arguments=()
}

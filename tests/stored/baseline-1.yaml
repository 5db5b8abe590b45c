# Findings that rulelint does not report. `rulelint check --write-baseline` rewrites this file.
version: 1
findings:
- lint: token-budget
  text: claude-code
  level: error
  up-to: 26
- path: .claude/rules/c.mdc
  lint: unsupported-extension
  level: warning
- path: .claude/rules/dot.md
  lint: dead-paths
  text: ./src/**
  level: warning
- path: .claude/rules/globs.md
  lint: conflicting-rules
  text: Never use semicolons.
  level: note
- path: .claude/rules/globs.md
  lint: ignored-scope
  text: 'globs: src/**'
  level: warning
- path: .clinerule
  lint: misplaced-file
  level: warning
- path: .clinerules/a.md
  lint: id-collision
  level: error
- path: .clinerules/empty.md
  lint: empty-rule
  level: warning
- path: .clinerules/late.md
  lint: misplaced-frontmatter
  text: '---'
  level: warning
- path: .clinerules/web
  lint: ignored-subfolder
  level: warning
  up-to: 2
- path: .clinerules/yaml.md
  lint: invalid-frontmatter
  text: ': c'
  level: error
- path: CLAUDE.md
  lint: broken-import
  text: '@gone.md'
  level: error
- path: CLAUDE.md
  lint: dead-link
  level: warning
  up-to: 1
- path: CLAUDE.md
  lint: shadowed-file
  level: note
- path: keys/CLAUDE.md
  lint: secret
  text: a GitHub token
  level: error
- path: odd/CLAUDE.md
  lint: hidden-text
  text: a direction override, which makes a line look other than it reads
  level: warning
  up-to: 1
- path: packages/web/.claude/rules/a.md
  lint: dead-paths
  level: note
- path: sjis/CLAUDE.md
  lint: bad-encoding
  level: error

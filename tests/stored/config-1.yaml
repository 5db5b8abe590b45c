agents: [cline@4.1.21, claude-code, codex]
lints:
  dead-link: warning
  nested-workspace: "off"
max-tokens:
  claude-code: 10
tokenizer: o200k
fail-on: error
exclude:
  - /legacy/
overrides:
  - paths: ["packages/{web,app}/**"]
    lints:
      dead-paths: note

# pre-commit passes no deleted files, and deleting one can break a rule, so the hooks always check everything.
- id: rulelint
  name: rulelint
  description: Check what coding agents really load from the rule files
  entry: rulelint check
  language: rust
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: rulelint-fix
  name: rulelint --fix
  description: Mend the rule files where that is safe, and check the rest
  entry: rulelint check --fix
  language: rust
  always_run: true
  pass_filenames: false
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
- id: rulelint-system
  name: rulelint
  description: Check the rule files with the rulelint that is on the PATH, and build nothing
  entry: rulelint check
  language: system
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

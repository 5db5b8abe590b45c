# pre-commit passes no deleted files, and deleting one can break a rule, so both hooks always check everything.
- id: rulelint
  name: rulelint
  description: Check what coding agents really load from the rule files
  entry: rulelint check
  language: rust
  always_run: true
  pass_filenames: false
- id: rulelint-fix
  name: rulelint --fix
  description: Mend the rule files where that is safe, and check the rest
  entry: rulelint check --fix
  language: rust
  always_run: true
  pass_filenames: false

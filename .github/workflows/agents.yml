# Replays the conformance cases on each agent's newest release. docs/recording.md says what to do when a job fails.
name: Agents

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  replay:
    name: ${{ matrix.agent }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        agent: [cline, claude-code, codex, gemini, copilot, opencode]
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@53b83947a5a98c8d113130e565377fae1a50d02f # v6.3.0
        with:
          node-version: 22
      - name: Build rulelint
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable build --locked
      - name: Allow the user namespace that cuts the agent off from the network
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Replay the cases
        env:
          AGENT: ${{ matrix.agent }}
          RULELINT: ${{ github.workspace }}/target/debug/rulelint
        run: scripts/probe-trial --replay "$AGENT@latest"

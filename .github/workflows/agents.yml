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
      - uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@49933ea5288caeca8642d1e84afbd3f7d6820020 # v4.4.0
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

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-26
            skipped: skipped-folding.txt skipped-macos.txt
          - os: windows-2025
            skipped: skipped-folding.txt skipped-windows.txt
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      # The tests compare files byte by byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - name: List the cases that cannot hold on this system
        shell: bash
        working-directory: tests/platforms
        run: cat ${{ matrix.skipped }} >"$RUNNER_TEMP/skipped.txt"
      - run: cargo test --locked --no-fail-fast
        env:
          SKIPPED_CASES: ${{ runner.temp }}/skipped.txt

# A tag such as v0.1.0 drafts a release with an archive, a wheel and an npm package for each platform. A maintainer publishes it.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, macos-26-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - shell: bash
        run: |
          pipx install "maturin>=1.9,<2"
          scripts/package dist
      - name: Leave the packages that are the same everywhere to one job
        if: matrix.os != 'ubuntu-24.04'
        shell: bash
        run: rm dist/*.vsix dist/rulelint-[0-9]*.tgz
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ matrix.os }}
          path: dist

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: dist
          merge-multiple: true
      - run: |
          (cd dist && sha256sum -- *) > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes dist/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

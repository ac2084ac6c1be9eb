# Builds the archives for designers who have no Rust. A tag such as v0.2.0 also drafts a release.
# This workflow has not been run yet.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the glibc that it was built on, and this one has 2.28.
          - { name: linux, runner: ubuntu-latest, container: "almalinux:8" }
          - { name: windows, runner: windows-latest }
          - { name: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - if: matrix.container
        run: dnf install -y gcc git-core
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - run: cargo xtask dist
      - name: Export the sample game with what was built
        shell: bash
        run: |
          target/release/jumpline export assets --out target/download
          target/release/jumpline export assets --out target/page --web
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/dist/*.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip --draft --verify-tag --notes "See CHANGELOG.md in the archive."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

# A tag such as v1.0.0 makes a draft release, with an archive and its checksum for each platform.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

  build:
    needs: draft
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y musl-tools
      # The documentation holds the licences of Rust's own library.
      - run: rustup toolchain install stable --no-self-update --component rust-docs --target "$TARGET"
      - run: scripts/release "$TARGET"
      # The runner has no Intel processor.
      - if: matrix.target != 'x86_64-apple-darwin'
        run: scripts/play-a-little "$PWD/target/$TARGET/release/galloper"
      - run: gh release upload "$GITHUB_REF_NAME" target/archives/*
        env:
          GH_TOKEN: ${{ github.token }}

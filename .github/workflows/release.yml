# Builds the command for three systems, and the five games' tapes, cartridges and disks.
# A tag such as v0.1.0 puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest C library at hand, so that the binary runs on most distributions.
          - { runner: ubuntu-22.04, name: linux-x86_64, binary: beamrace }
          - { runner: macos-latest, name: macos-arm64, binary: beamrace }
          - { runner: windows-latest, name: windows-x86_64, binary: beamrace.exe }
    runs-on: ${{ matrix.runner }}
    steps:
      # The games' sources are embedded, so every system must get the same bytes.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 build --release --locked --package beamrace
      - run: .ci/pack-binary target/release/${{ matrix.binary }} dist/beamrace-${{ matrix.name }}
      - if: runner.os == 'Linux'
        run: .ci/pack-games target/release/beamrace dist/beamrace-games
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*.tar.gz
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum -- *.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --title "beamrace $GITHUB_REF_NAME" -- *.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

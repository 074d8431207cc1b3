# A tag such as v0.1.0 builds the packages for the three systems and drafts a release.
name: release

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
  linux:
    runs-on: ubuntu-latest
    # A package runs only where the C library is at least as new as the one that it was built on.
    container:
      image: rust:1.95-bookworm
      # The tests hide the checkout in a mount namespace.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: scripts/package dist
        env:
          DEBEMAIL: ${{ vars.DEBEMAIL }}
      - run: 'scripts/test --test e2e install::'
      - run: scripts/try-cargo-install
      - uses: actions/upload-artifact@v4
        with: { name: linux, path: dist }

  windows:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: scripts/package --windows dist
      - uses: actions/upload-artifact@v4
        with: { name: windows, path: dist }

  windows-runs:
    needs: windows
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v5
        with: { name: windows }
      - run: |
          unzip -qj ./*.zip '*.exe' '*.dll'
          ./puzzled.exe solve rotation "4 1 3/5 2 6/7 8 9"
          ./puzzled.exe plugin list --json | grep 'puzzled_sudoku.dll.*"error":null'

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/package dist
      - run: |
          mkdir unpacked && tar -xf dist/*.tar.gz -C unpacked --strip-components 1
          unpacked/bin/puzzled solve rotation "4 1 3/5 2 6/7 8 9"
          unpacked/bin/puzzled plugin list --json | grep 'libpuzzled_sudoku.dylib.*"error":null'
      - uses: actions/upload-artifact@v4
        with: { name: macos, path: dist }

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, windows-runs, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { merge-multiple: true }
      - run: sha256sum puzzled* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes puzzled* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

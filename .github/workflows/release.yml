# Builds every package and tries each archive on its own system. A tag also gets a draft release, for a person to
# publish. Nothing goes to npm or crates.io.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  on-debian:
    strategy:
      matrix:
        package: [linux-x86_64, linux-aarch64, windows-x86_64, deb]
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./dev package "$PACKAGE"
        env:
          PACKAGE: ${{ matrix.package }}
      - uses: actions/upload-artifact@v4
        with: {name: 'native-${{ matrix.package }}', path: dist}

  library-sources:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./dev package sources && tar -czf sources.tar.gz build/package/sources
      - uses: actions/upload-artifact@v4
        with: {name: library-sources, path: sources.tar.gz, retention-days: 1}

  on-macos:
    needs: library-sources
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {name: library-sources}
      - run: tar -xzf sources.tar.gz && brew install bash cmake ninja pkg-config nasm
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with: {name: 'native-${{ matrix.runner }}', path: dist}

  npm-and-crate:
    needs: [on-debian, on-macos]
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates git unzip
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {pattern: 'native-*', path: dist, merge-multiple: true}
      - run: git config --global --add safe.directory "$PWD" && ./dev package npm rust
      - run: packaging/checksums dist "$TAG"
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
      - uses: actions/upload-artifact@v4
        with: {name: dist, path: dist}

  try:
    needs: npm-and-crate
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-22.04, ubuntu-22.04-arm, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {name: dist, path: dist}
      - uses: ./packaging/action
        with: {from: dist, args: test reference_images, artifact: 'report-${{ matrix.runner }}'}

  draft:
    needs: try
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: dist, path: dist}
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes 'See CHANGELOG.md.'
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

# Tests on all three systems. For a tag such as v1.2.0, it also drafts a release with the programs and the wheels.
# Started by hand, it builds those without a release.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.10"
      - run: rustup update stable
      - run: cargo test --locked
      - run: cargo test --locked --tests -- --ignored
      - run: pip install . pytest && pytest

  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.89 --profile minimal
      - run: cargo +1.89 check --locked --all-targets

  package:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.10"
      - run: rustup update stable
      - run: .ci/package
      - uses: PyO3/maturin-action@v1
        with:
          args: --out release ${{ runner.os == 'Linux' && '--sdist' || '' }}
          manylinux: auto
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: release

  release:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" release/*
        env:
          GH_TOKEN: ${{ github.token }}

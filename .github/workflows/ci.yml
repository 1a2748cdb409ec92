name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    container: debian:12 # .ci/run builds its emulated machines from this release's packages
    timeout-minutes: 120
    env:
      LANG: C.UTF-8
    defaults:
      run:
        shell: bash
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates git python3-pip python3-venv
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2 # for MicroPython and Python 3.13
        with:
          init-shell: none
      - run: bash .ci/run

  plain-tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false # the tests compare stored files byte for byte
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      # With CI set, a test fails if it lacks a tool that .ci/run installs. Without it, the test skips.
      - run: env -u CI python run.py test
        shell: bash

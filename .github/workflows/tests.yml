name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        swift: ["6.2", "6.3"]
    runs-on: ${{ matrix.runner }}
    container: swift:${{ matrix.swift }}-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: .ci/install-packages make
      - run: make demo test
      # The formatter's rules differ between releases.
      - run: make lint
        if: matrix.swift == '6.3'

  macos:
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v4
      - run: make demo test

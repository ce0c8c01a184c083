# A tag such as v2.0.0 makes a draft release with the downloads for both processors.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: swift:6.3-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: .ci/install-packages bzip2 curl make && git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: make dist
      - name: Test the bundle
        run: |
          export CARDPRESS_BIN="$PWD/.build/bundling/bundle/bin"
          test "$("$CARDPRESS_BIN/cardpress" --version)" = "cardpress ${GITHUB_REF_NAME#v}"
          make test FILTER=CardPressCLITests
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: .build/dist/cardpress*
          include-hidden-files: true

  attach:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum cardpress* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "$GITHUB_REF_NAME" cardpress* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

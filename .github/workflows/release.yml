name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # each Monday, the last version again with the latest past answers
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    continue-on-error: ${{ matrix.os != 'ubuntu-latest' }} # only Linux holds up a release
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install ".[test]"
      - run: python -m pytest

  release:
    needs: test
    if: >-
      !cancelled() && (needs.test.result == 'skipped'
      || needs.test.result == 'success' && github.ref_type == 'tag')
    runs-on: ubuntu-latest
    concurrency: release
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Go back to the last version, for a refresh
        if: github.event_name != 'push'
        run: |
          version=$(git describe --tags --abbrev=0 --match 'v*')
          git checkout "$version"
          echo "TAG=answers-$(date +%F)-$version" >>"$GITHUB_ENV"
      - run: python scripts/build_packages.py --branch plugin
      - run: git push origin plugin
      - run: gh release create "$TAG" dist/* --target "$(git rev-parse HEAD)" --latest --notes-file CHANGELOG.md

# Tests on three systems, and gives a published release the files that need no compiler.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v6
        with:
          path: ~/.cache/cluster-playground
          key: tests-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('tools/toolchain.mjs') }}
      - run: npm test
      - if: runner.os == 'Linux'
        run: npm run lint
      - name: Pack the build that was tested
        if: runner.os == 'Linux' && github.event_name == 'release'
        run: |
          mkdir build/release
          npm pack --ignore-scripts --pack-destination build/release
          node tools/wheel.mjs build/release
          node tools/cli.mjs copy build/playground
          cd build
          zip -qr release/cluster-playground-site.zip playground
      - if: runner.os == 'Linux' && github.event_name == 'release'
        uses: actions/upload-artifact@v7
        with:
          name: release
          path: build/release

  # The files are the same for every system. If Linux has failed, there are none to download.
  attach:
    needs: test
    if: ${{ !cancelled() && github.event_name == 'release' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release upload "$TAG" ./* --clobber --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}

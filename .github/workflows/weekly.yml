# Every check, on every curve and backend.
name: Weekly

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check-all:
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: make check-all
        env:
          CLANG_TIDY: clang-tidy-19 # Ubuntu 24.04 has no version 22.
          CHROMIUM: google-chrome # Its Chromium comes only as a snap.

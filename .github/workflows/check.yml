# The proof and the tests, on three kinds of machine. docs/github.md describes the workflows.
name: Proof and tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: ${{ matrix.machine }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { machine: amd64, runner: ubuntu-24.04 }
          - { machine: arm-linux, runner: ubuntu-24.04-arm }
          - { machine: apple-silicon, runner: macos-15 }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: make prove
      - name: Keep the proof's reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: proof-${{ matrix.machine }}
          path: |
            build-prove/proof.xml
            build-prove/headroom.txt
            build-prove/headroom.json
      - run: make test
      - if: runner.os == 'Linux'
        run: make test-proof test-install prove-binary SAMPLE=1

# The benchmark, on three kinds of machine, and their reports side by side.
name: Benchmark

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash # With pipefail.

jobs:
  bench:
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
    env:
      MACHINE: ${{ matrix.machine }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: make bench EXTRAS='[plot]'
      - name: Time the Python package, and draw the chart
        run: |
          mkdir reports
          cp build/bench.json "reports/$MACHINE.json"
          .venv/bin/dodeca bench --json "reports/python-$MACHINE.json" --plot "reports/$MACHINE.png"
      - uses: actions/upload-artifact@v6
        with:
          name: bench-${{ matrix.machine }}
          path: reports
          if-no-files-found: error

  compare:
    needs: bench
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: make build CURVES=bn256 BACKENDS=mont-portable EXTRAS='[plot]'
      - uses: actions/download-artifact@v7
        with:
          pattern: bench-*
          merge-multiple: true
      - name: Set the machines side by side
        run: |
          .venv/bin/dodeca bench --compare amd64.json arm-linux.json apple-silicon.json \
            --operation pairing --all --plot machines.png | tee machines.txt
          sed 's/^/    /' machines.txt >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        with:
          name: machines
          path: machines.*
          if-no-files-found: error

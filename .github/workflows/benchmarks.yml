name: Benchmarks

on:
  workflow_dispatch:
    inputs:
      rules:
        description: Rules or families to measure, separated by spaces. Leave empty for all
        type: string
        default: ""
  push:
    branches: [main]
    paths:
      - tests/Benchmarks/**
      - .github/workflows/benchmarks.yml

permissions:
  contents: read

jobs:
  measure:
    name: Measure on ${{ matrix.architecture }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { architecture: x64, runner: ubuntu-24.04 }
          - { architecture: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      RULES: ${{ inputs.rules }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: |
            8.0.x
            10.0.x
      - name: Check that before and after agree
        run: dotnet run --project tests/Benchmarks -f net10.0 -- verify
      - name: Measure and check the targets
        run: |
          read -ra rules <<< "$RULES"
          dotnet run --project tests/Benchmarks -f net10.0 -- measure --quick "${rules[@]}"
      # To publish these, unpack them into docs/measurements and run the docs command.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: measurements-${{ matrix.architecture }}
          path: |
            docs/measurements/${{ matrix.architecture }}-net10.0.json
            docs/measurements/${{ matrix.architecture }}-net8.0.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: listings-${{ matrix.architecture }}
          path: artifacts/benchmarks/${{ matrix.architecture }}-*.asm

name: Test, and regenerate the figures

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: results
          if-no-files-found: error
          path: |
            results/figures
            results/tables
            results/report.html

name: check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      # The steps of `make check`, spelt out because Windows has no make.
      - run: python -m pip install --constraint constraints.txt --editable ".[dev,photo]"
      - run: sudo apt-get update && sudo apt-get install --yes fonts-noto-cjk fonts-tlwg-loma-ttf
        if: runner.os == 'Linux'
      - run: ruff check
      - run: ruff format --check
      - run: mypy
      - run: lint-imports
      - run: npm ci
      - run: npm run lint
      - run: pytest --numprocesses auto

  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: sudo apt-get update && sudo apt-get install --yes fonts-noto-cjk fonts-tlwg-loma-ttf
      - run: make test-lowest

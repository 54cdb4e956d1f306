name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  suite:
    name: Suite on Node ${{ matrix.node }}, run by ${{ matrix.runtime }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { node: 20, runtime: node }
          - { node: 24, runtime: node }
          - { node: 24, runtime: deno }
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0
        with:
          node-version: ${{ matrix.node }}
      - run: sudo apt-get update && sudo apt-get install -y dbus fish gnome-keyring libsecret-tools tmux zsh
      - run: npm ci
      - run: npm run check && npm run docs -- --check
      - run: npm test
        env:
          MAX_TEST_RUNTIME: ${{ matrix.runtime }}

  # The rest of the suite needs Linux's keyring, shells and users.
  package:
    name: Package on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, windows-2025]
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0
        with:
          node-version: 24
      - run: npm ci
      - run: npm test -- tests/protocol tests/store/search tests/store/codes tests/contacts/contact-file tests/speech/engine
      - run: npm run check:package

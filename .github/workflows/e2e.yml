name: End to end
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  cortex:
    name: Cortex ${{ matrix.cortex }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        cortex: [v1.17.1, v1.19.0, v1.21.1]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Download the released Cortex
        working-directory: ${{ runner.temp }}
        env:
          URL: https://github.com/cortexproject/cortex/releases/download/${{ matrix.cortex }}/cortex-linux-amd64
        run: |
          curl --fail --silent --show-error --location --output cortex "$URL"
          echo "$(curl --fail --silent --show-error --location "$URL-sha-256")  cortex" | sha256sum --check
          chmod +x cortex
      - run: .ci/run
        env:
          CORTEX_BIN: ${{ runner.temp }}/cortex

  kind:
    name: kind with Crossplane ${{ matrix.crossplane }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        crossplane: [2.0.2, 2.3.4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - uses: helm/kind-action@v1
        with:
          install_only: true
      - run: e2e/kind/run.sh ${{ matrix.crossplane }}

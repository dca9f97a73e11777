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

  crossplane:
    name: Crossplane ${{ matrix.crossplane }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        crossplane: [v2.0.2, v2.3.4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Download the released Crossplane, and take its CRDs from its image
        working-directory: ${{ runner.temp }}
        env:
          URL: https://releases.crossplane.io/stable/${{ matrix.crossplane }}/bin/linux_amd64/crossplane
          IMAGE: xpkg.crossplane.io/crossplane/crossplane:${{ matrix.crossplane }}
        run: |
          curl --fail --silent --show-error --location --output crossplane "$URL"
          echo "$(curl --fail --silent --show-error --location "$URL.sha256")  crossplane" | sha256sum --check
          chmod +x crossplane
          crane export "$IMAGE" image.tar
          mkdir image
          tar --extract --file image.tar --directory image --wildcards '*crds/*'
      - run: sudo apt-get update && sudo apt-get install --yes bubblewrap
      - run: npm test -- e2e/crossplane.test.ts
        env:
          CROSSPLANE_BIN: ${{ runner.temp }}/crossplane
          CROSSPLANE_CRDS_DIR: ${{ runner.temp }}/image/crds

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

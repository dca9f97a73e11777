name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  ci:
    uses: ./.github/workflows/ci.yml
  e2e:
    uses: ./.github/workflows/e2e.yml
  release:
    needs: [ci, e2e]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      - name: Push the packages
        run: |
          crane auth login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          npm run package -- --registry "ghcr.io/${GITHUB_REPOSITORY_OWNER,,}" --push
      - name: Publish the release
        run: |
          npm pack --pack-destination dist
          (cd packages/cortex-client && npm pack --pack-destination ../../dist)
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes \
            dist/*.tgz dist/packages/*.yaml

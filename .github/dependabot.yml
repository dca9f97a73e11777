version: 2
updates:
  - package-ecosystem: npm
    directory: /
    schedule: { interval: weekly }
    groups:
      minor-and-patch:
        update-types: [minor, patch]
    # Their next majors need more than Node 20.
    ignore:
      - {
          dependency-name: "@kubernetes/client-node",
          update-types: ["version-update:semver-major"],
        }
      - { dependency-name: "@types/node", update-types: ["version-update:semver-major"] }
      - { dependency-name: commander, update-types: ["version-update:semver-major"] }
      - { dependency-name: fast-check, update-types: ["version-update:semver-major"] }
      - { dependency-name: undici, update-types: ["version-update:semver-major"] }
  - package-ecosystem: github-actions
    directories: [/, /.github/actions/setup]
    schedule: { interval: weekly }

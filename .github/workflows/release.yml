# Makes a prebuild for each platform, and attaches a tarball that holds them all to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Every platform compiles against the same headers.
  eigen:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: node --input-type=module -e 'import { vendorEigen } from "./scripts/vendor-eigen.mjs"; await vendorEigen(".")'
      - uses: actions/upload-artifact@v4
        with: { name: eigen, path: native/vendor }

  prebuild:
    needs: eigen
    strategy:
      fail-fast: false
      matrix:
        # The older the Linux, the more systems its prebuild loads on.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24 }
      - uses: actions/download-artifact@v4
        with: { name: eigen, path: native/vendor }
      - run: npm ci
      - name: Test the stripped prebuild
        run: npx ava test/network test/spectral test/partition
        env: { PREBUILDS_ONLY: "1" }
      - uses: actions/upload-artifact@v4
        with: { name: "prebuild-${{ matrix.os }}", path: prebuilds }

  pack:
    needs: prebuild
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24 }
      - uses: actions/download-artifact@v4
        with: { pattern: prebuild-*, path: prebuilds, merge-multiple: true }
      - run: npm test
      - run: scripts/check-package.sh
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with: { name: tarball, path: "*.tgz" }
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" ./*.tgz --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

# Needs kit-rt as a dev dependency in package.json and package-lock.json.
name: kit-rt

on: [push, pull_request]

permissions:
  contents: read

env:
  # Jobs for each tuple in kit-rt.json. Raise it when a job takes too long.
  SHARDS: 1

jobs:
  plan:
    runs-on: ubuntu-24.04
    outputs:
      matrix: ${{ steps.plan.outputs.matrix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - id: plan
        run: |
          matrix=$(node_modules/.bin/kit-rt matrix --shards "$SHARDS")
          echo "matrix=$matrix" >> "$GITHUB_OUTPUT"

  test:
    needs: plan
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - uses: ./node_modules/kit-rt
        with:
          tuple: ${{ matrix.tuple }}
          shard: ${{ matrix.shard }}
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: kit-rt-shard-${{ strategy.job-index }}
          path: results
          overwrite: true

  # The check to require. It always runs, because GitHub counts a skipped job as a pass.
  merge:
    needs: [plan, test]
    if: always()
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - uses: actions/download-artifact@v7
        with:
          pattern: kit-rt-shard-*
          path: kit-rt-shards
      - run: node_modules/.bin/kit-rt merge kit-rt-shards --out results --junit-locations --expect "$MATRIX"
        env:
          MATRIX: ${{ needs.plan.outputs.matrix }}
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: kit-rt-results
          path: results
          overwrite: true

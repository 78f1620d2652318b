name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  # Debian 12 has qemu 7.2, and Debian 13 has qemu 10.
  check:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix: { include: [{ debian: bookworm }, { debian: trixie }] }
    container: { image: 'node:22-${{ matrix.debian }}', options: --init }
    steps:
      - uses: actions/checkout@v5
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - run: npm test -- --slow

  plan:
    runs-on: ubuntu-24.04
    container: { image: 'node:22-bookworm', options: --init }
    outputs:
      matrix: ${{ steps.plan.outputs.matrix }}
    steps:
      - uses: actions/checkout@v5
      - run: npm ci
      - id: plan
        run: |
          matrix=$(node dist/bin/kit-rt.js matrix --tuple all,musl,ports)
          echo "matrix=$matrix" >> "$GITHUB_OUTPUT"

  suite:
    needs: plan
    runs-on: ubuntu-24.04
    container: { image: 'node:22-bookworm', options: --init }
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    env:
      # What the other tuples run: the backtrace cases, and one that ends in SIGSEGV.
      SAMPLE: --filter ^cases/backtrace/ --filter ^cases/startup/read_only_data$
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          tuple: ${{ matrix.tuple }}
          shard: ${{ matrix.shard }}
          args: ${{ contains(fromJSON('["aa64","x64","rv64"]'), matrix.tuple) && '--opt 0,1,2,s' || env.SAMPLE }}
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: shard-${{ strategy.job-index }}
          path: results
          overwrite: true

  merge:
    needs: [plan, suite]
    # GitHub counts a skipped job as a pass.
    if: always()
    runs-on: ubuntu-24.04
    container: { image: 'node:22-bookworm', options: --init }
    steps:
      - uses: actions/checkout@v5
      - run: npm ci
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - run: node dist/bin/kit-rt.js merge shards --out results --junit-locations --expect "$MATRIX"
        env:
          MATRIX: ${{ needs.plan.outputs.matrix }}
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: results
          path: results
          overwrite: true

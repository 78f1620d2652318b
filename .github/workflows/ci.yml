name: CI

on: [push, pull_request]

permissions:
  contents: read

# Every job runs on Debian 12, whose LLVM 19 and qemu the suite is held to.
jobs:
  check:
    runs-on: ubuntu-24.04
    container: { image: 'node:22-bookworm', options: --init }
    steps:
      - uses: actions/checkout@v4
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
      - uses: actions/checkout@v4
      - run: npm ci
      - id: plan
        run: |
          matrix=$(node dist/bin/kit-rt.js matrix --tuple all)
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
      - uses: actions/checkout@v4
      - uses: ./
        with:
          tuple: ${{ matrix.tuple }}
          shard: ${{ matrix.shard }}
          args: ${{ contains(fromJSON('["aa64","x64","rv64"]'), matrix.tuple) && '--opt 0,1,2,s' || env.SAMPLE }}
      - if: always()
        uses: actions/upload-artifact@v4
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
      - uses: actions/checkout@v4
      - run: npm ci
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: node dist/bin/kit-rt.js merge shards --out results --expect "$MATRIX"
        env:
          MATRIX: ${{ needs.plan.outputs.matrix }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: results
          path: results
          overwrite: true

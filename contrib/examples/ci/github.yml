# .github/workflows/model.yml: four machines share a suite, and a fifth merges their results.
# It expects Debian's package of graphwalker-mcp in tools/; docs/installing.md says how to make it.
name: Model-based tests
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y ./tools/graphwalker-mcp_*.deb
      - run: graphwalker run model.json --shards 4 --shard ${{ matrix.shard }} --db shard-${{ matrix.shard }}.db -- python3 steps.py
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: |
            shard-*.db
            model.cases/

  # It fails if a shard has failed, and also if one is missing.
  report:
    runs-on: ubuntu-latest
    needs: test
    if: ${{ !cancelled() }}
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y ./tools/graphwalker-mcp_*.deb
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: graphwalker report shard-*.db --format markdown >>"$GITHUB_STEP_SUMMARY" || true
      - run: graphwalker report shard-*.db --output report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html

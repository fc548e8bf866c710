name: judge

on: [push, pull_request]

permissions:
  contents: read

env:
  # Where pip finds the judge: a git URL, a wheel or a folder that the runner can reach.
  # The Makefile has the same setting.
  JUDGE_SOURCE: "@SOURCE@"

jobs:
  judge:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 2 # A pull request is checked out as a merge, whose first parent is its base.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install the judge
        run: |
          pip install "${JUDGE_SOURCE:?set it in this workflow to a git URL, a wheel or a folder}"
      - name: Refuse a pull request that makes a solution slower
        if: github.event_name == 'pull_request'
        run: judge time --against HEAD^ --sandbox require
      - name: Judge the solutions
        if: ${{ !cancelled() }}
        run: judge run --format all --strict --sandbox require
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: reports
          path: reports/

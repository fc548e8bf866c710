"""Judge many solutions with `judge.Engine`, and print how many passed.

Arguments: the isolation, and a JSON file of `sources`, a `spec` and `cases`.
"""

import json
import sys
from pathlib import Path

import judge

if __name__ == "__main__":
    isolation, file = sys.argv[1:]
    work = json.loads(Path(file).read_text())
    problem = judge.Problem(work["spec"], work["cases"])
    with judge.Engine(jobs=2, sandbox="require", isolation=isolation) as engine:
        futures = [engine.submit(problem, source) for source in work["sources"]]
        print(sum(future.result().passed == len(work["cases"]) for future in futures), "passed")

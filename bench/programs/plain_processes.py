"""Run many BombSweeper solutions, two at a time, in a `python -c` each. Print how many passed.

The argument is a JSON file of `sources` and `cases`.
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def _passes(program: str) -> bool:
    return subprocess.run([sys.executable, "-c", program]).returncode == 0


if __name__ == "__main__":
    work = json.loads(Path(sys.argv[1]).read_text())
    tests = "".join(
        f"\nassert abs(BombSweeper().winPercentage({case['args'][0]}) - {case['expected']}) < 1e-9"
        for case in work["cases"]
    )
    with ThreadPoolExecutor(2) as threads:
        print(sum(threads.map(_passes, (source + tests for source in work["sources"]))), "passed")

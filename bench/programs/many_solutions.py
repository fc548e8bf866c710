"""Judge many solutions on a few boards, and print how many passed.

Arguments: `engine` or `plain`, how many solutions are under way at once, and a JSON file.
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

_FUNCTION = {
    "class": "BombSweeper",
    "name": "winPercentage",
    "params": {"board": "string[]"},
    "returns": "double",
}
_Cases = list[tuple[list[str], float]]


def _with_engine(sources: list[str], cases: _Cases, at_once: int, isolation: str) -> list[bool]:
    import judge

    listed = [{"args": [rows], "expected": answer} for rows, answer in cases]
    problem = judge.Problem({"function": _FUNCTION}, listed)
    with judge.Engine(jobs=2, sandbox="require", isolation=isolation) as engine:
        if at_once == 1:
            return [engine.judge(problem, source).verdict == "AC" for source in sources]
        futures = [engine.submit(problem, source) for source in sources]
        return [future.result().verdict == "AC" for future in futures]


def _plainly(sources: list[str], cases: _Cases, at_once: int) -> list[bool]:
    tests = "".join(
        f"\nassert abs(BombSweeper().winPercentage({rows}) - {answer}) < 1e-9"
        for rows, answer in cases
    )

    def passes(source: str) -> bool:
        return subprocess.run([sys.executable, "-c", source + tests]).returncode == 0

    with ThreadPoolExecutor(at_once) as threads:
        return list(threads.map(passes, sources))


if __name__ == "__main__":
    way, at_once, file = sys.argv[1:]
    work = json.loads(Path(file).read_text())
    judge_all = partial(_with_engine, isolation=work["isolation"]) if way == "engine" else _plainly
    print(sum(judge_all(work["sources"], work["cases"], int(at_once))), "passed")

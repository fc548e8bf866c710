"""Judge many different solutions in one engine, and record its size after each tenth of them.

Arguments: the number of solutions, and an output file. Each line of that file gives the resident
bytes and the open descriptors of all the processes.
"""

import os
import sys

import judge
from bench.harness.processes import open_descriptors, resident_bytes

_SPEC = {"function": {"name": "twice", "params": {"n": "int"}, "returns": "int"}}
_AT_ONCE = 100
# Most of the solutions fail to compile, since those take a quarter of the time to judge.
_KINDS = [
    ("twice = lambda n: 2 * n  # {}", "AC"),
    ("import math\ntwice = lambda n: -{}", "WA"),
    ("twice = lambda n: name_{}", "RE"),
    *[("def twice_{}(:", "CE")] * 7,
]


def _judge(engine: judge.Engine, numbers: range) -> None:
    problem = judge.Problem(_SPEC, [{"args": [2], "expected": 4}], name=f"from_{numbers.start}")
    kinds = {number: _KINDS[number % len(_KINDS)] for number in numbers}
    futures = {
        engine.submit(problem, code.format(number)): verdict
        for number, (code, verdict) in kinds.items()
    }
    if any(future.result().verdict != verdict for future, verdict in futures.items()):
        sys.exit("a solution got the wrong verdict")


if __name__ == "__main__":
    total = int(sys.argv[1])
    with judge.Engine(jobs=2, sandbox="require") as engine, open(sys.argv[2], "w", 1) as sizes:
        for done in range(_AT_ONCE, total + 1, _AT_ONCE):
            _judge(engine, range(done - _AT_ONCE, done))
            if done % (total // 10) == 0:
                print(resident_bytes(os.getpid()), open_descriptors(os.getpid()), file=sizes)

"""Benchmark how the judge's own time and memory grow with large answers and case files."""

import random
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from statistics import median

from bench.harness.goals import Bound, Figure, Goal, Outcome, added_time
from bench.harness.judging import build_cache, cases_text, from_empty_cache, write
from bench.harness.setup import PROGRAMS, Benchmark, Setup
from bench.harness.timing import Command

_MB = 2**20
# With one job the worker is always a thread, so it compares in the process that is measured.
_RUN = ("run", "--sandbox=require", "--jobs=1", "--format=csv")
_LIMITS = "limits: {time: 60s, memory: 4GB, output: 1GB}\n"
_SMALLEST = 10


@dataclass(frozen=True, slots=True)
class _Cost:
    """The time and memory that work of some size adds to the judge's process, over a tiny run."""

    size: int
    seconds: float
    memory: float


def _costs(
    setup: Setup, files_of: Callable[[int], Mapping[str, str]], size: int, *arguments: str
) -> list[_Cost]:
    """Measure a command at `size` and at ten times that. Its exit code checks the verdicts."""
    sizes, commands = (_SMALLEST, size, 10 * size), []
    for amount in sizes:
        root = setup.folder()
        for name, text in files_of(amount).items():
            write(root / name, text)
        argv = [sys.executable, "-P", str(PROGRAMS / "own_usage.py"), ".usage", *arguments]
        env = {"JUDGE_CACHE": str(build_cache(root))}
        commands.append(Command(f"judge {arguments[0]}, size {amount:,}", argv, root, env))
    setup.time(*map(from_empty_cache, commands))
    (fixed_seconds, fixed_memory), *others = map(_median_usage, commands)
    return [
        _Cost(amount, seconds - fixed_seconds, memory - fixed_memory)
        for amount, (seconds, memory) in zip(sizes[1:], others, strict=True)
    ]


def _median_usage(command: Command) -> tuple[float, float]:
    numbers = list(map(float, (command.folder / ".usage").read_text().split()))
    return median(numbers[::2]), median(numbers[1::2])


def _memory(cost: _Cost) -> Figure:
    basis = f"{cost.size / _MB:.1f} MB adds {cost.memory / _MB:.0f} MB and {cost.seconds:.2f} s"
    return Figure(cost.memory / cost.size, basis)


def _growth(setup: Setup, small: _Cost, large: _Cost) -> Figure:
    basis = f"{large.seconds:.2f} s against {small.seconds:.2f} s"
    # In a quick run, the smaller size adds less than the noise.
    least = max(small.seconds, 0.01) if setup.is_quick else added_time(0, small.seconds)
    return Figure(large.seconds / least, basis)


def _long_output(size: int) -> dict[str, str]:
    """Return a workspace whose long output is wrong only at the end, so all of it is compared."""
    return {
        "problems/p.yaml": _LIMITS,
        "testcases/p/g/1.in": f"{size // 3}",
        "testcases/p/g/1.ans": "10 " * (size // 3) + "1",
        "solutions/p/wrong_answer/last.py": "print('10 ' * int(input()), 2)",
    }


def _long_array(size: int) -> dict[str, str]:
    """Return files for a long answer. The expected one is short, or it would dominate memory."""
    return {
        "problems/p.yaml": _LIMITS + "function: {name: f, params: {n: int}, returns: 'int[]'}",
        "testcases/p/g.yaml": cases_text([({"n": size // 5}, [1000])]),
        "solutions/p/wrong_answer/long.py": "def f(n): return [1000] * n",
    }


def _points(seed: int, count: int) -> dict[str, str]:
    rng = random.Random(seed)
    points = [[rng.random(), rng.random()] for _ in range(count)]
    spec = """
function: {name: f, params: {seed: int, n: int}, returns: 'double[][]'}
compare: {unordered: true, tolerance: 0.001}"""
    solution = """import random
def f(seed, n):
    rng = random.Random(seed)
    return [[round(rng.random(), 4), round(rng.random(), 4)] for _ in range(n)][::-1]"""
    return {
        "problems/p.yaml": _LIMITS + spec,
        "testcases/p/g.yaml": cases_text([({"seed": seed, "n": count}, points)]),
        "solutions/p/rounded.py": solution,
    }


def _long_case(seed: int, size: int) -> dict[str, str]:
    digits = ",".join(random.Random(seed).choices("0123456789", k=size // 2))
    return {
        "problems/p.yaml": "function: {name: f, params: {xs: 'int[]'}, returns: int}",
        "testcases/p/g.yaml": f"- args: [[{digits}]]\n  expected: 0\n",
    }


def _small_cases(count: int) -> dict[str, str]:
    return {
        "problems/p.yaml": "function: {name: f, params: {a: int, b: int}, returns: int}",
        "testcases/p/g.yaml": cases_text(({"a": n, "b": 1}, n + 1) for n in range(count)),
    }


def _answers(setup: Setup) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for files_of, size in ((_long_output, 15 * _MB), (_long_array, 5 * _MB)):
        small, large = _costs(setup, files_of, setup.size(size, quick=size // 50), *_RUN)
        outcomes += [_memory(large), _growth(setup, small, large)]
    return outcomes


def _unordered(setup: Setup) -> list[Outcome]:
    small, large = _costs(setup, partial(_points, setup.seed), setup.size(10_000, quick=200), *_RUN)
    return [Figure(small.seconds, "loading included"), _growth(setup, small, large)]


def _loading(setup: Setup) -> list[Outcome]:
    size = setup.size(3 * _MB, quick=_MB // 16)
    long = _costs(setup, partial(_long_case, setup.seed), size, "list")
    small = _costs(setup, _small_cases, setup.size(20_000, quick=200), "list")
    return [_memory(long[-1]), _growth(setup, *long), _growth(setup, *small)]


ANSWERS = Benchmark(
    tuple(
        goal
        for what, size in (("output", 15), ("`int[]` answer", 5))
        for goal in (
            Goal(f"A {10 * size} MB {what}: memory against its size", Bound.AT_MOST, 3),
            Goal(f"A {10 * size} MB {what}: time against {size} MB", Bound.AT_MOST, 13),
        )
    ),
    _answers,
)
UNORDERED = Benchmark(
    (
        Goal("10,000 unordered points, within 0.001", Bound.UNDER, 1, " s"),
        Goal("100,000 such points: time against 10,000", Bound.AT_MOST, 20),
    ),
    _unordered,
)
LOADING = Benchmark(
    (
        Goal("A 30 MB case of digits: memory against its size", Bound.AT_MOST, 8),
        Goal("A 30 MB case of digits: time against 3 MB", Bound.AT_MOST, 13),
        Goal("Loading 200,000 small cases: time against 20,000", Bound.AT_MOST, 13),
    ),
    _loading,
)

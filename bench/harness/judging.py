"""Workspaces for the judge, and its commands as a user would type them."""

import csv
import json
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from bench.harness.boards import PYTHON_SOLUTION, Board
from bench.harness.setup import ROOT, Setup
from bench.harness.timing import WORKERS, Command, run

JUDGE = Path(sys.executable).with_name("judge")


def judge_run(label: str, root: Path, results: int | None, *arguments: str) -> Command:
    """`judge run` on a workspace, which must give that many results, all AC and none reused."""
    return Command(
        f"judge, {label}",
        [JUDGE, "run", "--sandbox=require", f"--jobs={WORKERS}", "--format=csv", *arguments],
        root,
        env={"JUDGE_CACHE": str(build_cache(root))},
        prepare=lambda: shutil.rmtree(root / "reports", ignore_errors=True),
        fault=lambda _: _fault(root, results),
    )


def built(command: Command) -> Command:
    """Judge one case off the clock, which leaves the solution built."""
    run(replace(command, argv=[*command.argv, "--case=boards/0"], fault=lambda _: None))
    return command


def build_cache(root: Path) -> Path:
    """Where a workspace's builds go, so that they neither use nor fill the user's own cache."""
    return root.with_suffix(".cache")


def report(root: Path, name: str = "results.csv") -> Iterator[dict[str, str]]:
    with (root / "reports" / name).open(newline="", encoding="utf-8") as file:
        yield from csv.DictReader(file)


def _fault(root: Path, results: int | None) -> str | None:
    verdicts = Counter(
        "reused" if row["cached"].lower() == "true" else row["verdict"] for row in report(root)
    )
    if verdicts.keys() == {"AC"} and results in (None, verdicts["AC"]):
        return None
    return f"wanted {results or 'only'} AC, got {dict(verdicts)}"


def judge_boards(
    setup: Setup, boards: Sequence[Board], solution: Path = PYTHON_SOLUTION, copies: int = 1
) -> Command:
    """Make a workspace of BombSweeper, and return the command that judges it."""
    root = setup.folder()
    write(root / "problems/bomb_sweeper.yaml", (ROOT / "problems/bomb_sweeper.yaml").read_text())
    cases = (({"board": board.rows}, board.answer) for board in boards)
    write(root / "testcases/bomb_sweeper/boards.yaml", cases_text(cases))
    for copy in range(copies):
        text = distinct(solution.read_text(), copy) if copy else solution.read_text()
        write(root / f"solutions/bomb_sweeper/copy_{copy}{solution.suffix}", text)
    label = f"{len(boards):,} cases" if copies == 1 else f"{copies} x {len(boards):,} cases"
    return judge_run(label, root, copies * len(boards))


def distinct(python: str, copy: int) -> str:
    """Mark a copy of some Python, so that nothing kept by content serves for two copies."""
    return f"{python}\n# copy {copy}\n"


def cases_text(cases: Iterable[tuple[Mapping[str, object], object]]) -> str:
    return "".join(
        f"- args: {json.dumps(args)}\n  expected: {json.dumps(expected)}\n"
        for args, expected in cases
    )


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path

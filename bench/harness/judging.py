"""Create workspaces for benchmarks, and the `judge` commands that run on them."""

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
    """Return a `judge run` command that must give `results` results, all AC and none reused."""
    return Command(
        f"judge, {label}",
        [JUDGE, "run", "--sandbox=require", f"--jobs={WORKERS}", "--format=csv", *arguments],
        root,
        env={"JUDGE_CACHE": str(build_cache(root))},
        prepare=lambda: shutil.rmtree(root / "reports", ignore_errors=True),
        fault=lambda _: _fault(root, results),
    )


def built(command: Command) -> Command:
    """Run one case untimed, so that the solution's build is cached. Return the same command."""
    run(replace(command, argv=[*command.argv, "--case=boards/0"], fault=lambda _: None))
    return command


def warmed(command: Command) -> Command:
    """Run a command once, untimed, so that its cache is full. Return the same command."""
    run(command)
    return command


def from_empty_cache(command: Command) -> Command:
    """Return a judge command whose cache is emptied before each run."""

    def prepare() -> None:
        command.prepare()
        if (cache := build_cache(command.folder)).exists():
            shutil.rmtree(cache)

    return replace(command, label=f"{command.label}, empty cache", prepare=prepare)


def build_cache(root: Path) -> Path:
    """Return a workspace's own cache folder, which keeps the user's cache out of it."""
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
    """Append a numbered comment to Python code, so that no cache treats two copies as one."""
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

"""OpenAI's harness for HumanEval, and the data set that comes with it."""

import gzip
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from bench.harness.boards import PYTHON_SOLUTION, TOLERANCE, Board
from bench.harness.judging import write
from bench.harness.setup import Setup
from bench.harness.timing import WORKERS, Command
from bench.peers.environment import BIN, FOLDER, install

Record = Mapping[str, str]


def data_set() -> list[Record]:
    install("human-eval")
    path = next(FOLDER.glob("lib/*/site-packages/human_eval/data/HumanEval.jsonl.gz"))
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_records(path: Path, records: Iterable[Record]) -> Path:
    return write(path, "".join(json.dumps(record) + "\n" for record in records))


def evaluate(label: str, tasks: Path, samples: Path) -> Command:
    """Return a human-eval command that judges a file of samples, all of which must pass."""
    install("human-eval")
    results = Path(f"{samples}_results.jsonl")

    def fault(_: str) -> str | None:
        passed = sum(json.loads(line)["passed"] for line in results.read_text().splitlines())
        wanted = len(samples.read_text().splitlines())
        return None if passed == wanted else f"{passed} of {wanted} samples passed"

    # `--timeout` is wall time, so the default of 3 s can fail a right answer on a busy machine.
    options = [f"--problem_file={tasks}", f"--n_workers={WORKERS}", "--timeout=30"]
    return Command(
        f"human-eval, {label}",
        [BIN / "evaluate_functional_correctness", samples, *options],
        samples.parent,
        prepare=lambda: results.unlink(missing_ok=True),
        fault=fault,
    )


def judge_boards(setup: Setup, boards: Sequence[Board]) -> Command:
    """Return a human-eval command with one task per board, since each task gets a process."""
    folder, solution = setup.folder(), PYTHON_SOLUTION.read_text()
    tasks = [_task(str(number), board) for number, board in enumerate(boards)]
    samples = ({"task_id": task["task_id"], "completion": solution} for task in tasks)
    return evaluate(
        f"{len(boards):,} cases",
        write_records(folder / "tasks.jsonl", tasks),
        write_records(folder / "samples.jsonl", samples),
    )


def _task(name: str, board: Board) -> Record:
    error = f"abs(solve({list(board.rows)}) - {board.answer})"
    return {
        "task_id": name,
        "prompt": "",
        "entry_point": "BombSweeper().winPercentage",
        "test": f"def check(solve): assert {error} <= {TOLERANCE}",
    }

"""Run EvalPlus, the harness of HumanEval+, on local files only."""

import json
from pathlib import Path

from bench.harness.setup import PROGRAMS
from bench.harness.timing import WORKERS, Command
from bench.peers.environment import BIN, install

# What EvalPlus needs to evaluate samples. Its other requirements are for generating them.
_NEEDED = (
    *("appdirs", "fire", "multipledispatch", "numpy", "psutil", "rich", "tempdir", "termcolor"),
    *("tqdm", "tree-sitter", "tree-sitter-python", "wget"),
)
_ALWAYS_FAILS = "HumanEval/32"
"""The task whose passes EvalPlus 0.3.1 does not count, so that even the reference fails."""


def evaluate(label: str, tasks: Path, samples: Path) -> Command:
    """Return an EvalPlus command on samples that must all pass. Its first run caches answers."""
    install(*_NEEDED)
    install("evalplus", with_requirements=False)
    results = samples.with_name(f"{samples.stem}_eval_results.json")

    def fault(_: str) -> str | None:
        failed = {
            task
            for task, runs in json.loads(results.read_text())["eval"].items()
            if any({run["base_status"], run["plus_status"]} != {"pass"} for run in runs)
        } - {_ALWAYS_FAILS}
        return f"failed {', '.join(sorted(failed))}" if failed else None

    options = ["--dataset=humaneval", f"--samples={samples}", f"--parallel={WORKERS}"]
    # EvalPlus limits wall time, so its default of 1 s can fail a right answer on a busy machine.
    options.append("--min_time_limit=10")
    cache = samples.with_name("cache")
    (cache / "evalplus").mkdir(parents=True, exist_ok=True)
    return Command(
        f"EvalPlus, {label}",
        [BIN / "python", PROGRAMS / "run_evalplus.py", *options],
        samples.parent,
        env={"HUMANEVAL_OVERRIDE_PATH": str(tasks), "XDG_CACHE_HOME": str(cache)},
        prepare=lambda: results.unlink(missing_ok=True),
        fault=fault,
        watches_memory=True,
    )

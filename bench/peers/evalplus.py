"""EvalPlus, the harness of HumanEval+, held to local files."""

import json
from pathlib import Path

from bench.harness.setup import PROGRAMS
from bench.harness.timing import WORKERS, Command
from bench.peers.environment import BIN, install

# Its other requirements are for generating samples.
_NEEDED = (
    *("appdirs", "fire", "multipledispatch", "numpy", "psutil", "rich", "tempdir", "termcolor"),
    *("tqdm", "tree-sitter", "tree-sitter-python", "wget"),
)
_ALWAYS_FAILS = "HumanEval/32"
"""EvalPlus 0.3.1 does not count this task's passes, so it fails the reference too."""


def evaluate(label: str, tasks: Path, samples: Path) -> Command:
    """Judge a file of samples, all of which must pass. The first run caches the answers."""
    install(*_NEEDED)
    install("evalplus", with_requirements=False)
    results = results_of(samples)

    def fault(_: str) -> str | None:
        failed = {
            task
            for task, own in json.loads(results.read_text())["eval"].items()
            if any({it["base_status"], it["plus_status"]} != {"pass"} for it in own)
        } - {_ALWAYS_FAILS}
        return f"failed {', '.join(sorted(failed))}" if failed else None

    options = ["--dataset=humaneval", f"--samples={samples}", f"--parallel={WORKERS}"]
    # Its limits are in wall time, so the default of 1 s can fail a right answer on a busy machine.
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


def results_of(samples: Path) -> Path:
    return samples.with_name(f"{samples.stem}_eval_results.json")

"""Benchmark the judge against EvalPlus, with HumanEval+'s reference solutions as samples."""

import gzip
import json
import shutil
from dataclasses import replace

from bench.harness.goals import Bound, Figure, Goal, NotMeasuredError, Outcome, ratio
from bench.harness.judging import JUDGE, build_cache, distinct, from_empty_cache, judge_run, warmed
from bench.harness.scaling import SERIAL_SHARE, serial_share
from bench.harness.setup import Benchmark, Setup
from bench.harness.timing import Command
from bench.peers import evalplus
from bench.peers.human_eval import write_records


def _against_evalplus(setup: Setup) -> list[Outcome]:
    if setup.humaneval_plus is None:
        raise NotMeasuredError("name HumanEvalPlus.jsonl.gz with --humaneval-plus")
    opener = gzip.open if setup.humaneval_plus.suffix == ".gz" else open
    with opener(setup.humaneval_plus, "rt", encoding="utf-8") as lines:
        tasks = [json.loads(line) for line in lines][: setup.size(164, quick=8)]
    cases = sum(len(task["base_input"]) + len(task["plus_input"]) for task in tasks)
    samples = (
        {"task_id": task["task_id"], "completion": distinct(task["canonical_solution"], 0)}
        for task in tasks
    )
    folder, root, label = setup.folder(), setup.folder(), f"{len(tasks)} samples"
    tasks_file = write_records(folder / "tasks.jsonl", tasks)
    samples_file = write_records(folder / "samples.jsonl", samples)
    peer = evalplus.evaluate(label, tasks_file, samples_file)

    def empty_workspace() -> None:
        shutil.rmtree(root)
        root.mkdir()

    importing = Command(
        "judge import",
        [JUDGE, "import", "humaneval", tasks_file, f"--samples={samples_file}", "--root=."],
        root,
        env={"JUDGE_CACHE": str(build_cache(root))},
        prepare=empty_workspace,
    )
    [imported] = setup.time(from_empty_cache(importing))

    targets = sorted(str(path.relative_to(root)) for path in root.glob("solutions/*/samples"))
    judging = judge_run(label, root, cases, *targets)
    judging = replace(judging, watches_memory=True, counts_orphans=True)
    ours, theirs = setup.time(warmed(judging), warmed(peer))
    times = f"{cases:,} cases: judge {ours.seconds:.1f} s, EvalPlus {theirs.seconds:.1f} s"
    memory = (
        f"peak resident memory of all its processes, {ours.memory_mb:,.0f} MB; "
        f"EvalPlus {theirs.memory_mb:,.0f} MB"
    )
    return [
        Figure(ours.memory_mb / 1024, memory),
        serial_share(ours, cases),
        ratio(ours.times, theirs.times, times),
        ratio(imported.times, theirs.times, f"{imported.seconds:.1f} s, from an empty cache"),
    ]


HUMANEVAL_PLUS = Benchmark(
    (
        Goal("HumanEval+'s references: the judge's memory", Bound.UNDER, 1, " GB"),
        Goal(f"HumanEval+'s references, warm cache: {SERIAL_SHARE}", Bound.AT_MOST, 12, "%"),
        Goal("HumanEval+'s references: time against EvalPlus's working time", Bound.AT_MOST, 1),
        Goal("Importing HumanEval+, with its answers, against that time", Bound.AT_MOST, 1.8),
    ),
    _against_evalplus,
)

"""Benchmark the judge against EvalPlus, with HumanEval+'s reference solutions as samples."""

import gzip
import json
import time
from dataclasses import replace

from bench.harness.goals import Bound, Figure, Goal, NotMeasuredError, Outcome
from bench.harness.judging import JUDGE, build_cache, distinct, judge_run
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
    importing = Command(
        "judge import",
        [JUDGE, "import", "humaneval", tasks_file, f"--samples={samples_file}", "--root=."],
        root,
        env={"JUDGE_CACHE": str(build_cache(root))},
    )
    imported, _ = setup.time((importing, 1), (replace(peer, label="EvalPlus, no cache"), 1))

    targets = sorted(str(path.relative_to(root)) for path in root.glob("solutions/*/samples"))
    judging = replace(judge_run(label, root, cases, *targets), watches_memory=True)
    ours, theirs = setup.time((judging, 1), (peer, 1))
    idle = time.time() - evalplus.results_of(samples_file).stat().st_mtime
    our_mb, their_mb = (timing.runs[0].memory_mb for timing in (ours, theirs))
    peer_time = f"EvalPlus {theirs.seconds:.1f} s"
    return [
        Figure(
            theirs.seconds / ours.seconds,
            f"{cases:,} cases: judge {ours.seconds:.1f} s, {peer_time}, of which it waits "
            f"{idle:.1f} s after writing its results",
        ),
        Figure(our_mb, f"peak resident memory of all its processes; EvalPlus {their_mb:,.0f} MB"),
        Figure(imported.seconds / theirs.seconds, f"judge {imported.seconds:.1f} s, {peer_time}"),
    ]


HUMANEVAL_PLUS = Benchmark(
    (
        Goal("HumanEval+'s references: speed against EvalPlus's", Bound.AT_LEAST, 2),
        Goal("HumanEval+'s references: the judge's memory", Bound.UNDER, 600, " MB"),
        Goal("Importing HumanEval+, with its answers, against that run", Bound.AT_MOST, 1),
    ),
    _against_evalplus,
)

"""Benchmark the judge against human-eval, with HumanEval's reference solutions as samples."""

from dataclasses import replace

from bench.harness.goals import Bound, Goal, Outcome, ratio
from bench.harness.judging import JUDGE, distinct, judge_run, report
from bench.harness.setup import Benchmark, Setup
from bench.harness.timing import Command, run
from bench.peers import human_eval


def _against_harness(setup: Setup) -> list[Outcome]:
    tasks = human_eval.data_set()[: setup.size(164, quick=8)]
    copies = setup.size(4, quick=2)
    samples = [
        {"task_id": task["task_id"], "completion": distinct(task["canonical_solution"], copy)}
        for task in tasks
        for copy in range(copies)
    ]
    folder, root = setup.folder(), setup.folder()
    tasks_file = human_eval.write_records(folder / "tasks.jsonl", tasks)
    samples_file = human_eval.write_records(folder / "samples.jsonl", samples)
    importing = ["import", "humaneval", f"{tasks_file}", f"--samples={samples_file}"]
    run(Command("judge import", [JUDGE, *importing, "--root=."], root))

    label = f"{len(tasks)} x {copies} samples"
    targets = sorted(str(path.relative_to(root)) for path in root.glob("solutions/*/samples"))
    judging = judge_run(label, root, None, *targets)

    def fault(output: str) -> str | None:
        judged = sum(1 for _ in report(root, "summary.csv"))
        return judging.fault(output) if judged == len(samples) else f"judged {judged} samples"

    ours, theirs = setup.time(
        replace(judging, fault=fault), human_eval.evaluate(label, tasks_file, samples_file)
    )
    basis = (
        f"{label}: judge {ours.seconds:.1f} s for {sum(1 for _ in report(root)):,} cases, "
        f"human-eval {theirs.seconds:.1f} s"
    )
    return [ratio(theirs.times, ours.times, basis)]


HUMANEVAL = Benchmark(
    (Goal("HumanEval's references x 4: speed against human-eval's", Bound.AT_LEAST, 1.5),),
    _against_harness,
)

"""A result says why its process was stopped, and which of its texts were cut."""

from judge.journal.file import read_journal
from judge.model.result import DETAIL_LIMIT
from judge.model.text import CutText

PROBLEM = {
    "problems/p.yaml": "limits: {time: 100ms, memory: 32MB, output: 1MB}",
    "testcases/p/g.yaml": "- {input: '', expected: '1'}",
}


def results_of(workspace, solutions):
    workspace.write(PROBLEM | {f"solutions/p/{name}.py": code for name, code in solutions.items()})
    workspace.judge("run")
    journal = read_journal(workspace.root / "reports/run.jsonl")
    return {result.solution.removesuffix(".py"): result for result in journal.results}


def test_the_journal_names_the_limit_that_stopped_a_process(workspace):
    solutions = {
        "cpu_time": "sum(range(10**10))",
        "wall_time": "import time; time.sleep(30)",
        "memory": "print(len(b'x' * 2**27))",
        "output": "print('x' * 2**21)",
    }
    results = results_of(workspace, solutions | {"crash": "1 / 0"})
    reasons = {name: result.stop_reason for name, result in results.items()}
    assert reasons == {name: name for name in solutions} | {"crash": None}


def test_a_text_that_only_ends_in_dots_is_not_taken_for_a_cut_one(workspace):
    dots = f"print('x' * {DETAIL_LIMIT - 3} + '...', end='')"
    results = results_of(workspace, {"dots": dots, "long": "print('x' * 9999)"})
    assert results["dots"].actual == results["long"].actual
    assert [type(results[name].actual) for name in ("dots", "long")] == [str, CutText]

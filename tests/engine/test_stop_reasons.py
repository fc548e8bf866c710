"""A result says why its process was stopped, and which of its texts were cut."""

import csv
import os
import subprocess

import pytest

from judge.journal.file import read_journal
from judge.model.result import DETAIL_LIMIT
from judge.model.text import CutText
from tests.workspaces import COMMAND, environment

PROBLEM = {
    "problems/p.yaml": "limits: {time: 100ms, memory: 32MB, output: 1MB}",
    "testcases/p/g.yaml": "- {input: '', expected: '1'}",
}


def results_of(workspace, solutions, files=None):
    workspace.write(PROBLEM | {f"solutions/p/{name}.py": code for name, code in solutions.items()})
    workspace.write(files or {}).judge("run")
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


def test_a_process_that_waits_for_a_core_is_stopped_for_its_cpu_time(workspace):
    """Sixteen share one core, so each is still computing when its wall limit has elapsed."""
    spinners = {f"solutions/p/{index}.py": "sum(range(10**9))" for index in range(16)}
    workspace.write(PROBLEM | spinners)
    core = str(min(os.sched_getaffinity(0)))
    command = ["taskset", "-c", core, *COMMAND, "run", "-j16"]
    subprocess.run(command, cwd=workspace.root, env=environment(), capture_output=True)
    results = read_journal(workspace.root / "reports/run.jsonl").results
    assert [result.stop_reason for result in results] == ["cpu_time"] * 16
    with open(workspace.root / "reports/summary.csv", encoding="utf-8-sig") as summary:
        used = {row["solution"]: float(row["limit_used"]) for row in csv.DictReader(summary)}
    assert used == pytest.approx({result.solution: result.cpu_ms / 100 for result in results}, 0.01)


def test_a_hidden_case_tells_only_why_its_time_ran_out(workspace):
    spec = PROBLEM["problems/p.yaml"] + "\ngroups: {g: {hidden: true}}"
    solutions = {"waits": "import time; time.sleep(30)", "floods": "print('x' * 2**21)"}
    results = results_of(workspace, solutions, {"problems/p.yaml": spec})
    assert [results[name].stop_reason for name in solutions] == ["wall_time", None]


def test_the_kernels_limit_on_cpu_time_leaves_room_for_its_overcounting(workspace):
    files = {
        "problems/p.yaml": "limits: {time: 30s}",
        "testcases/p/a.yaml": "- {input: '', expected: 'True'}",
        "solutions/p/a.py": "from resource import *\nprint(60 < getrlimit(RLIMIT_CPU)[0] < 90)",
    }
    done = workspace.write(files).judge("run", "--format=csv")
    assert done.returncode == 0, done.output

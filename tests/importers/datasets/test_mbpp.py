"""Both editions of MBPP."""

import json

import pytest
import yaml

from judge.sandbox.confinement import Confinement
from tests.importers.datasets.made_up import files_of, jsonl, mbpp_task
from tests.workspaces import Workspace

HALVE = "def two():\r\n\treturn 2\r\ndef Halve(n):\r\n\treturn n / two()"
SLOW = """
import time
def wait(n):
    while time.process_time() < 0.4:
        pass
    return n
"""
TASKS = [
    mbpp_task(
        12, HALVE, "assert int(Halve(5)) == 2", "assert Halve(big)==50", test_setup_code="big = 100"
    ),
    mbpp_task(
        13, "check = lambda *n: sum(n)", "assert check(1, 2) == 3", challenge_test_list=["assert 0"]
    ),
    mbpp_task(14, "class Box: pass\ndef size(box): return 0", "assert size(Box()) == 0"),
    mbpp_task(15, "def f(): return 1", "assert g() == 1"),
    mbpp_task(16, "def f():\n print 1", "assert f() == 1"),
    mbpp_task(17, SLOW, "assert wait(1) == 1", test_setup_code=None),
]
SAMPLES = [
    {"task_id": 12, "completion": "def Halve(n):\n    return n / 2\n"},
    {"task_id": "Mbpp/12", "solution": "def Halve(n):\n    return n // 2 + 1\n"},
    {"task_id": "12", "completion": "Here is the code: \ud800"},
    {"task_id": 999.0, "completion": ""},
]


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("mbpp"))
    workspace.write({"mbpp.jsonl": jsonl(TASKS), "my model.jsonl": jsonl(SAMPLES)})
    workspace.done = workspace.judge("import", "mbpp", "mbpp.jsonl", "--samples", "my model.jsonl")
    assert workspace.done.returncode == 0, workspace.done.output
    return workspace


def spec(workspace, number):
    return yaml.safe_load((workspace.root / f"problems/mbpp_{number}.yaml").read_bytes())


def test_the_function_is_the_one_that_the_tests_call(imported):
    assert spec(imported, 12)["function"] == {
        "name": "Halve",
        "params": {"n": "any"},
        "returns": "any",
    }
    assert spec(imported, 13)["function"]["name"] == "check"
    assert (imported.root / "solutions/mbpp_12/reference.py").read_bytes() == HALVE.encode()


def test_references_pass_and_samples_are_whole_programs(imported):
    assert imported.judge("run", "mbpp_12", "mbpp_13").returncode == 0
    assert imported.verdicts() == {
        "reference.py": ["AC", "AC", "AC"],
        "samples/my_model/0.py": ["AC", "AC"],
        "samples/my_model/1.py": ["WA", "WA"],
        "samples/my_model/2.py": ["CE", "CE"],
    }


def test_a_slow_reference_gets_a_longer_limit(imported):
    assert spec(imported, 17)["limits"]["time"] == "60s"


@pytest.mark.parametrize(
    "line",
    [
        "mbpp.jsonl:3: mbpp_14: its tests need a solution to define Box and size",
        "mbpp.jsonl:4: mbpp_15: its tests call no function that its solution defines",
        "mbpp.jsonl:5: mbpp_16: line 2 of its solution: Missing parentheses",
        "mbpp_13: 1 challenge test not imported",
        "my model.jsonl: samples not imported, as the data set lacks 1 task (999)",
        "pass@k will leave out what has no sample: 5 tasks (13, 14, 15, 16, 17)",
    ],
)
def test_all_that_is_not_imported_is_listed(imported, line):
    assert line in imported.done.stderr


def test_the_sanitized_edition_is_an_array_with_imports_for_its_tests(workspace):
    task = {
        "task_id": 7,
        "prompt": "A third.",
        "code": "def third(n):\n  return n / 3",
        "test_imports": ["import math"],
        "test_list": ["assert math.isclose(third(1), 0.333, rel_tol=0.01)"],
    }
    done = workspace.judge("import", "mbpp", "-", input=json.dumps([task], indent=4))
    assert "imported mbpp_7, from stdin:2" in done.stdout
    assert spec(workspace, 7)["statement"] == "A third."
    workspace.write({"solutions/mbpp_7/wrong_answer/rough.py": "def third(n): return 0.3"})
    assert workspace.judge("run").returncode == 0
    assert {row["expected"] for row in workspace.rows()} == {"0.333"}


def test_more_samples_touch_nothing_of_the_problems_that_are_there(workspace):
    halve, check = TASKS[:2]
    workspace.write({"old": jsonl([halve]), "all": jsonl([halve, check]), "b": jsonl(SAMPLES[:1])})
    workspace.judge("import", "mbpp", "old")
    workspace.write({"problems/mbpp_12.yaml": "title: Mine", "testcases/mbpp_12/tests.yaml": "[]"})
    before = files_of(workspace.root)
    done = workspace.judge("import", "mbpp", "all", "--samples", "b")
    assert "1 problem imported, 1 extended" in done.stdout and "edition" not in done.output
    sample = "solutions/mbpp_12/samples/b/0.py"
    before[sample] = SAMPLES[0]["completion"].encode()
    assert {k: v for k, v in files_of(workspace.root).items() if "mbpp_13" not in k} == before

    workspace.write({sample: "# Mine.", "other": jsonl([{**halve, "code": "def Halve(n): 0"}])})
    done = workspace.judge("import", "mbpp", "other", "--samples", "b")
    assert done.returncode == 2 and f"would overwrite {sample}" in done.stderr
    done = workspace.judge("import", "mbpp", "other", "--samples", "b", "--force")
    assert done.returncode == 0 and "may be of another edition" in done.stderr
    assert before.items() <= files_of(workspace.root).items()


def test_each_file_of_samples_is_imported_and_an_import_of_nothing_fails(workspace):
    boxed = [{"task_id": 14, "completion": ""}]
    files = {"all": TASKS[:3], "box": TASKS[2:3], "a": SAMPLES[:2], "b": SAMPLES[:1], "c": boxed}
    workspace.write({name: jsonl(records) for name, records in files.items()})
    done = workspace.judge("import", "mbpp", "box")
    assert (done.returncode, done.stdout) == (2, "0 problems imported, 1 left out\n")

    assert workspace.judge("import", "mbpp", "all", "--samples=a", "--samples=b").returncode == 0
    samples = [name.partition("/samples/")[2] for name in files_of(workspace.root)]
    assert sorted(filter(None, samples)) == ["a/0.py", "a/1.py", "b/0.py"]

    workspace.write({"a": jsonl(SAMPLES[:1])})
    done = workspace.judge("import", "mbpp", "all", "--samples=a", "--samples=c")
    assert done.returncode == 2 and "c: 1 sample not imported" in done.stderr
    assert "this import did not give solutions/mbpp_12/samples/a/1.py" in done.stderr


@pytest.mark.skipif(not Confinement.detect().landlock_abi, reason="needs Landlock")
@pytest.mark.parametrize(("sandbox", "problems"), [("auto", 0), ("off", 1)])
def test_the_sandbox_option_decides_what_a_data_sets_code_may_read(workspace, sandbox, problems):
    tasks = workspace.root / "tasks"
    code = f"open({str(tasks)!r}).close()\ndef f(): return 1"
    tasks.write_bytes(jsonl([mbpp_task(1, code, "assert f() == 1")]))
    done = workspace.judge("import", "mbpp", tasks, "--sandbox", sandbox)
    assert len(list(workspace.root.glob("problems/*"))) == problems, done.output


def test_a_case_added_beside_assertions_about_other_inputs_is_compared_by_equality(workspace):
    task = mbpp_task(1, "def f(n): return n", *["assert f(9) > 5"] * 2, "assert f(3) > 1")
    workspace.judge("import", "mbpp", "-", input=json.dumps(task))
    mine = "- {args: [2], expected: 2}\n- {args: [8], expected: 7}"
    workspace.write({"testcases/mbpp_1/mine.yaml": mine}).judge("run")
    assert workspace.verdicts() == {"reference.py": ["AC", "WA", "AC", "AC", "AC"]}


@pytest.mark.parametrize(
    ("edit", "options", "status", "is_updated"),
    [
        ("", [], 0, False),
        ("", ["--force"], 0, True),
        ("\n", [], 2, False),
        ("\n", ["--force"], 0, True),
    ],
)
def test_only_force_updates_a_spec_from_before_task_id(
    workspace, edit, options, status, is_updated
):
    workspace.write({"mbpp.jsonl": jsonl(TASKS[:1])}).judge("import", "mbpp", "mbpp.jsonl")
    path = workspace.root / "problems/mbpp_12.yaml"
    current = path.read_text()
    before, line, after = current.partition('task_id: "12"\n')
    path.write_text(older := before + after + edit)
    done = workspace.judge("import", "mbpp", "mbpp.jsonl", *options)
    assert line and done.returncode == status, done.output
    assert path.read_text() == (current if is_updated else older)

"""HumanEval+ and MBPP+: inputs with no answers, in two groups, decided as EvalPlus decides."""

import pytest

from judge.importers import humaneval, mbpp
from judge.importers.bundle import ImportRequest
from judge.importers.datasets.evalplus import restored, time_limit
from tests.importers.datasets.made_up import humaneval_task, jsonl, mbpp_task


def plus_task(number, body, base, plus=(), params="x", atol=0, data_set="Mbpp"):
    return {
        "task_id": f"{data_set}/{number}",
        "prompt": '"""\nMade up.\nassert f(1) == 2\n"""\n',
        "entry_point": "f",
        "canonical_solution": f"import re\ndef f({params}):\n    return {body}\n",
        "base_input": base,
        "plus_input": plus,
        "atol": atol,
    }


def chat(body, params="x"):
    return f"Here it is:\n```python\ndef f({params}):\n    return {body}\n```\nEnjoy!"


# Each task, with the answers of the models `good` and `bad`.
TASKS = [
    (plus_task(1, "abs(x)", [[1]], [[-1]]), "max(x, -x)", "x"),
    (plus_task(3, "x / 3", [[1]], {}), "x / 3 + 5e-7", "x / 3 + 5e-6"),
    (plus_task(4, "10**9 * x", [[1]]), "1e9 * x", "1e9 * x + 0.5"),
    (plus_task(6, "x / 3", [[1]], atol=0.01), "0.33", "0.3"),
    (plus_task(8, "[x]", [[1]]), "[x]", "List and [x]"),
    (plus_task(9, "7**x", [[1]], [[200_000]]), "pow(7, x)", "7**x + (x > 1)"),
    (plus_task(2, "x[:2]", [[[1, 2, 3]]]), "(x + ())[1::-1]", "x"),
    (plus_task(737, "re.match('a', x)", [["a"], ["b"]]), "x == 'a'", "x"),
    (plus_task(558, "-1", [[9, 12]], params="x, y"), "8", "7"),
    (plus_task(581, "-1", [[6, 4]], params="x, y"), "96", "84"),
]


def samples_of(column):
    for row in TASKS:
        params = "x, y" if row[0]["base_input"][0][1:] else "x"
        yield {"task_id": row[0]["task_id"], "solution": chat(row[column], params)}


def test_two_commands_lead_from_chat_answers_to_a_comparison(workspace):
    workspace.write(
        {
            "tasks.jsonl": jsonl(row[0] for row in TASKS),
            "good.jsonl": jsonl(samples_of(1)),
            "bad.jsonl": jsonl(samples_of(2)),
        }
    )
    done = workspace.judge(
        "import", "mbpp", "tasks.jsonl", "--samples=good.jsonl", "--samples=bad.jsonl"
    )
    assert done.stdout.endswith("10 problems imported\n"), done.stderr
    assert "predefines" not in done.stderr

    run = workspace.judge("run", "--fail-fast")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Computing" not in run.stderr, "the import has cached the answers"
    assert {row["isolation"] for row in workspace.rows("summary.csv")} == {"solution"}
    good, bad = workspace.rows("models.csv")
    assert (good["model"], good["pass@1"], good["difference@1"]) == ("good", "1.0", "1.0")
    assert (bad["pass@1"], bad["base_pass@1"], bad["WA"], bad["RE"]) == ("0.0", "0.2", "9", "1")

    again = workspace.judge("import", "mbpp", "tasks.jsonl")
    assert again.stdout.endswith("0 problems imported, 10 unchanged\n"), again.stderr


def test_any_root_will_do_and_a_failing_reference_fails_the_import(workspace):
    root = plus_task(32, "2.0", [[[-4, 0, 1]]], atol=1e-4, data_set="HumanEval")
    failing = plus_task(1, "1 / x", [[1]], [[0]], data_set="HumanEval")
    samples = ({"task_id": 32, "solution": chat(it)} for it in ("-2.00001", "2.001"))
    workspace.write({"tasks.jsonl": jsonl([root, failing]), "m.jsonl": jsonl(samples)})
    done = workspace.judge("import", "humaneval", "tasks.jsonl", "--samples=m.jsonl")
    assert done.returncode == 2
    assert "tasks.jsonl:2: humaneval_1: the reference reference.py gets RE on plus/0" in done.stderr
    workspace.judge("run")
    assert [it["verdict"] for it in workspace.rows("summary.csv")] == ["AC", "AC", "WA"]


def read(importer, tmp_path, tasks, samples=()):
    (tmp_path / "tasks").write_bytes(jsonl(tasks))
    (tmp_path / "m").write_bytes(jsonl(samples))
    files = (tmp_path / "m",) if samples else ()
    return list(importer.read(ImportRequest((tmp_path / "tasks",), files, root=tmp_path)))


def test_the_edition_whose_tests_are_code_is_refused_whole(tmp_path):
    tests = "inputs = [[1]]\nresults = [2]\nfor i, (inp, exp) in enumerate(zip(inputs, results)): 0"
    plain = humaneval_task(0, "assert candidate(1) == 2")
    [refusal] = read(humaneval, tmp_path, [plain, humaneval_task(1, tests)])
    assert "HumanEvalPlus.jsonl.gz" in refusal.help
    [refusal] = read(mbpp, tmp_path, [mbpp_task(1, "def f(): 0", "assert f()", test=tests)])
    assert "MbppPlus.jsonl.gz" in refusal.help


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"atol": "0"}, "'atol' must be a number"),
        ({"base_input": []}, "'base_input' is empty"),
        ({"plus_input": [1]}, "'plus_input' must be a list of lists"),
        ({"plus_input": [[1, 2]]}, "differ in their number of arguments"),
        ({"task_id": 2}, "'base_input' does not have the types"),
        ({"canonical_solution": "def"}, "line 5 of its solution"),
    ],
)
def test_a_faulty_task_is_named(tmp_path, fields, message):
    [error] = read(mbpp, tmp_path, [plus_task(1, "x", [[1]]) | fields])
    assert error.location.line == 1
    assert message in error.message


def test_samples_for_a_problem_of_another_edition_get_a_warning(workspace):
    task = plus_task(1, "x", [[1]], [[2]])
    workspace.write(
        {
            "problems/mbpp_1.yaml": "format: 1\n",
            "testcases/mbpp_1/base.yaml": "- args:\r\n    x: 1\r\n",
            "testcases/mbpp_1/plus.yaml": "- args:\n    x: 3\n",
        }
    )
    [bundle] = read(mbpp, workspace.root, [task], [{"task_id": 1, "solution": "f = abs"}])
    assert [note.message.partition(" is ")[0] for note in bundle.notes] == ["its plus.yaml"]


@pytest.mark.parametrize(
    ("task", "given", "meant"),
    [
        (1, [[1], [2]], ([1], [2])),
        (106, [[1], [2]], ([1], (2,))),
        (75, [[[1]], 2], ([(1,)], 2)),
        (580, [[1, [2, [3]]]], ((1, (2, (3,))),)),
        (115, [[[], [1]]], ([{}, {1}],)),
        (124, ["1", "2j"], (1.0, 2j)),
    ],
)
def test_arguments_get_their_types_back(task, given, meant):
    assert restored(task, given) == meant


@pytest.mark.parametrize(
    ("slowest", "earlier", "limit"), [(0, None, 1), (0.6, None, 3), (0.6, 2, 2), (0.6, 60, 3)]
)
def test_the_time_limit(slowest, earlier, limit):
    assert time_limit(slowest, earlier) == limit

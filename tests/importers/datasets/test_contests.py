"""`judge import livecodebench`, `apps` and `codecontests`, `--task`, and `samples.csv`."""

import json
import subprocess
import sys

import pytest

from judge.importers.bundle import IMPORTERS, ImportRequest
from judge.importers.datasets import bundles, records
from tests.languages.judged import needs
from tests.workspaces import REPOSITORY, environment

PARQUET = REPOSITORY / ".venv/parquet"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def livecodebench(name, public, private, **metadata):
    tests = (json.dumps([{"input": a, "output": b}]) for a, b in (public, private))
    record = dict(zip(("public_test_cases", "private_test_cases"), tests, strict=True))
    return record | {"question_id": name, "question_content": "?", "metadata": json.dumps(metadata)}


TASKS = lines(
    livecodebench("1873_A", ("1\n", "2\n"), ("2\n", "4\n")),
    livecodebench("2727", ('"a"\n2', '"aa"'), ('"b"\n1', '"b"'), func_name="repeat"),
    livecodebench("abc1_a", ("", ""), ("", "")),
)


def test_livecodebench_goes_from_its_files_to_samples_csv(workspace):
    samples = [
        {"question_id": "1873_A", "code_list": ["print(2 * int(input()))", "print(2)", ""]},
        {"question_id": "2727", "output_list": ["So:\n```\ndef repeat(s, n): return s * n\n```"]},
        {"question_id": "abc1_a", "code_list": ["pass"]},
    ]
    workspace.write({"test.jsonl": TASKS, "alpha.json": json.dumps(samples).encode()})
    words = "import livecodebench test.jsonl --samples alpha.json --task 1873_A --task 27*"
    done = workspace.judge(*words.split())
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2 problems imported")
    assert "the code of 1 of 5 samples was extracted" in done.stderr
    assert "abc1" not in done.output
    assert workspace.judge("run", "--strict").returncode == 0
    wanted = "task_id", "model", "sample", "passed", "passed_public", "passed_private"
    assert [[row[key] for key in wanted] for row in workspace.rows("samples.csv")] == [
        ["1873_A", "alpha", "0", "True", "True", "True"],
        ["1873_A", "alpha", "1", "False", "True", "False"],
        ["1873_A", "alpha", "2", "False", "False", "False"],
        ["2727", "alpha", "0", "True", "True", "True"],
    ]
    workspace.write({"reports/samples.csv": "mine"})
    kept = workspace.judge("report")
    assert (kept.returncode, (workspace.root / "reports/samples.csv").read_text()) == (0, "mine")
    assert "no task matches 'x'" in workspace.judge(*words.split(), "--task", "x").stderr


def imported(workspace, format_, path, *samples):
    paths = (workspace.root / path,), tuple(workspace.root / name for name in samples)
    request = ImportRequest(*paths, root=workspace.root, format=format_)
    return list(IMPORTERS[format_].read(request))


def test_apps_is_read_from_folders_and_taco_by_its_place(workspace):
    tests = json.dumps({"inputs": [["1", "2"]], "outputs": ["3"]})
    taco = [{"question": "?", "input_output": text} for text in ("", tests)]
    workspace.write(
        {
            "train/0001/input_output.json": tests,
            "train/0001/question.txt": "Add.",
            "train/0001/solutions.json": '["print(1 + 2)"]',
            "all_codes.json": json.dumps({"1": ["print(3)", "print(4)"]}).encode(),
            "taco.jsonl": lines(*taco),
            "generation.json": json.dumps([{"task_id": 1, "output": ["print(3)"]}]).encode(),
        }
    )
    (bundle,) = imported(workspace, "apps", "train", "all_codes.json", "train")
    assert bundle.files["solutions/apps_1/samples/train/0.py"] == b"print(1 + 2)"
    assert bundle.files["solutions/apps_1/samples/all_codes/1.py"] == b"print(4)"
    omission, bundle, _ = imported(workspace, "apps", "taco.jsonl", "generation.json")
    assert str(omission).endswith("taco.jsonl:1: apps_0: it has no tests")
    assert "solutions/apps_1/samples/generation/0.py" in bundle.files


def test_the_own_solutions_of_a_later_file_stay_with_their_tasks(workspace):
    tasks = [{"inputs": [""], "outputs": [n], "solutions": [f"print({n})"]} for n in (0, 1)]
    workspace.write({"a.jsonl": lines(tasks[0]), "b.jsonl": lines(tasks[1])})
    paths = workspace.root / "a.jsonl", workspace.root / "b.jsonl"
    request = ImportRequest(paths, paths[1:], root=workspace.root, format="apps")
    _, second, _ = IMPORTERS["apps"].read(request)
    assert second.files["solutions/apps_1/samples/b/0.py"] == b"print(1)"


def test_odd_names_and_statements_give_files_that_can_be_written_and_read(workspace):
    task = {"name": "日" * 90, "description": "a\ud800", "inputs": [""], "outputs": [""]}
    workspace.write({"a.jsonl": lines(task)})
    (bundle,) = imported(workspace, "codecontests", "a.jsonl")
    assert b"a?" in bundle.files[f"problems/codecontests_{'日' * 26}.yaml"]


def test_large_files_are_read_by_the_line_and_large_groups_are_split(workspace, monkeypatch):
    monkeypatch.setattr(records, "_LARGEST_AT_ONCE", 10)
    monkeypatch.setattr(bundles, "MAX_YAML_BYTES", 40)
    task = {"id": 7, "inputs": ["1", "2"], "outputs": ["one", "two"]}
    workspace.write({"a.jsonl": lines(task) + b"\n{oops\n"})
    error, bundle = imported(workspace, "apps", "a.jsonl")
    assert "a.jsonl:3: this is not valid JSON" in str(error)
    assert [name for name in bundle.files if name.startswith("testcases")] == [
        "testcases/apps_7/tests/part0.yaml",
        "testcases/apps_7/tests/part1.yaml",
    ]


@needs("c")
@pytest.mark.skipif(not PARQUET.exists(), reason="`make test` installs pyarrow")
def test_codecontests_in_parquet_with_samples_in_several_languages(workspace):
    task = {
        "name": "1_A. Say Yes",
        "public_tests": {"input": [""], "output": ["Yes"]},
        "time_limit": {"seconds": 1, "nanos": 500_000_000},
        "solutions": {"language": [3], "solution": ["print('YES')"]},
    }
    reply = 'Here:\n```c\nint puts(); int main() { puts("yes"); }\n```'
    workspace.write({"beta.jsonl": lines({"task_id": "1_A. Say Yes", "completion": reply})})
    table = f"pyarrow.Table.from_pylist([{task}])"
    code = f"import pyarrow.parquet; pyarrow.parquet.write_table({table}, 'v.parquet')"
    env = {"PYTHONPATH": str(PARQUET)}
    subprocess.run([sys.executable, "-c", code], cwd=workspace.root, env=environment(**env))
    words = [
        "import",
        "codecontests",
        "v.parquet",
        "--samples",
        "beta.jsonl",
        "--samples",
        "v.parquet",
    ]
    assert workspace.judge(*words, env=env).returncode == 0
    assert "time: 1.5s" in (workspace.root / "problems/codecontests_1_a_say_yes.yaml").read_text()
    workspace.judge("run")
    assert workspace.verdicts() == {"samples/beta/0.c": ["AC"], "samples/v/0.py": ["AC"]}


def test_humaneval_x_is_imported_under_its_own_ids(workspace):
    task = {
        "task_id": "Python/0",
        "prompt": "def twice(n):\n",
        "declaration": "def twice(n):\n",
        "canonical_solution": "    return 2 * n\n",
        "test": "def check(twice):\n    assert twice(2) == 4\n\ncheck(twice)",
    }
    sample = {"task_id": "Python/0", "generation": "    return n + n\n"}
    workspace.write({"x.jsonl": lines(task), "m.jsonl": lines(sample)})
    assert workspace.judge("import", "humaneval", "x.jsonl", "--samples", "m.jsonl").returncode == 0
    workspace.judge("run")
    assert workspace.verdicts() == {"reference.py": ["AC"], "samples/m/0.py": ["AC"]}
    assert workspace.rows("samples.csv")[0]["task_id"] == "Python/0"

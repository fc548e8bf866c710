"""Files of tasks and of samples, however they were saved, and what is said of faulty ones."""

import gzip
import json
import tracemalloc

import pytest

from judge.importers import humaneval
from judge.importers.bundle import Bundle, ImportRequest
from judge.importers.datasets.records import Record, read_records
from judge.importers.datasets.sample_files import Sample, read_samples
from judge.importers.datasets.samples import leniencies
from judge.importers.datasets.task import DataSet, Task
from judge.importers.reading import read_unpacked
from judge.model.diagnostic import InputError, Location
from tests.importers.datasets.made_up import humaneval_task, jsonl

RECORDS = [{"a": "é\u2028\r\n"}, {"a": [{}]}]
FIRST, SECOND = (json.dumps(record, ensure_ascii=False) for record in RECORDS)
TASK = humaneval_task(1, "assert candidate(1) == 2")
SAMPLE = {"task_id": "HumanEval/1", "completion": "    return 2"}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return (tmp_path / name).relative_to(tmp_path)


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (f"{FIRST}\n{SECOND}", [1, 2]),
        (f"\ufeff\r\n{FIRST} \r\n\r\n{SECOND}\r\n", [2, 4]),
        (f"{FIRST}\r{SECOND}\r", [1, 2]),
        (f"{FIRST}\n{SECOND}\n".encode("utf-16"), [1, 2]),
        (gzip.compress(f"{FIRST}\n".encode()) + gzip.compress(SECOND.encode()), [1, 2]),
        (f"[{FIRST}, {SECOND}]", [1, 1]),
        (json.dumps(RECORDS, indent=1), [2, 5]),
        ("\n".join(json.dumps(record, indent=1) for record in RECORDS), [1, 4]),
    ],
    ids=["plain", "windows", "cr", "utf-16", "gzip", "array", "indented array", "indented"],
)
def test_records_are_read_however_they_were_saved(tmp_path, data, lines):
    found = list(read_records(saved(tmp_path, "f", data)))
    assert [(it.fields, it.location.line) for it in found] == list(zip(RECORDS, lines, strict=True))


@pytest.mark.parametrize(
    ("data", "message", "records"),
    [
        ("", "f: the file holds no records", 0),
        ("[ ]\n", "f: the file holds no records", 0),
        (f'{FIRST}\n{{"a": "cut\n{SECOND}', "f:2: this is not valid JSON: invalid control", 2),
        (f'{FIRST}\n{{"a": 1,\n{SECOND}', "f:2: this is not valid JSON", 2),
        (f"{FIRST}\n7\n{SECOND}", "f:2: this is not a JSON object", 2),
        ('{"a": 1, "a": 2}', "f:1: the key 'a' is given twice", 0),
        (f"[\n{FIRST},\n", "f:2: the array is not closed", 1),
        (f'[\n{FIRST},\n{{\n"a": oops}}]', "f:4: this is not valid JSON: expecting value", 1),
        ('{"a":' * 100_000, "f:1: the record is nested too deeply", 0),
        (b'{}\n{"a": "\xe9"}', "f:2: the file is neither UTF-8 nor UTF-16", 0),
        (gzip.compress(FIRST.encode())[:-9], "f: the gzip file is damaged", 0),
    ],
    ids=range(11),
)
def test_a_fault_is_reported_with_its_line_and_costs_no_other_line(
    tmp_path, data, message, records
):
    found = list(read_records(saved(tmp_path, "f", data)))
    (fault,) = (it for it in found if not isinstance(it, Record))
    assert str(fault).startswith(message)
    assert len(found) - 1 == records


def read(tmp_path, tasks, samples=None):
    path = (saved(tmp_path, "samples", jsonl(samples)),) if samples else ()
    found = list(humaneval.read(ImportRequest((saved(tmp_path, "tasks", jsonl(tasks)),), path)))
    return [it.id if isinstance(it, Bundle) else str(it).splitlines()[0] for it in found]


def test_faulty_tasks_are_reported_and_the_others_imported(tmp_path):
    tasks = [
        TASK,
        TASK,
        {**TASK, "task_id": "../x"},
        {**TASK, "task_id": 2, "test": 5},
        {"task_id": 3},
    ]
    assert read(tmp_path, tasks) == [
        "tasks:2: task 1 is already given at tasks:1",
        "tasks:3: '../x' names no task of HumanEval",
        "tasks:4: 'test' must be a string",
        "tasks:5: the record has no 'entry_point'",
        "humaneval_1",
    ]


def test_a_file_of_something_else_gives_a_short_report(tmp_path):
    found = read(tmp_path, [{"task_id": number} for number in range(500)])
    assert found[20:] == ["tasks:21: too many errors, so the rest is not read"]


def test_samples_given_as_the_data_set_are_named_as_such_once(tmp_path):
    (fault,) = read(tmp_path, [SAMPLE] * 3)
    assert fault.startswith("tasks:1: this is a sample and not a task")


def test_a_missing_file_is_named(tmp_path):
    (fault,) = humaneval.read(ImportRequest((tmp_path / "absent",)))
    assert str(fault).endswith("absent: the file cannot be read: No such file or directory")


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        (
            [SAMPLE, {**SAMPLE, "completion": None}],
            "samples:2: 'completion' must be a string or a list of them",
        ),
        ([SAMPLE, {"task_id": 1}], "samples:2: the record has no 'completion' or 'solution'"),
        ([{**SAMPLE, "task_id": "Mbpp/1"}], "samples:1: 'Mbpp/1' names no task of HumanEval"),
        ([{**SAMPLE, "task_id": 2}], "samples: no sample is for a task of the data set"),
    ],
)
def test_faulty_samples_stop_the_import_since_the_rest_would_skew_pass_at_k(
    tmp_path, samples, message
):
    assert read(tmp_path, [TASK], samples) == [message]


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("gpt-4.1.jsonl.gz", "gpt-4.1"),
        (".a b~.JSON", "a_b"),
        ("__pycache__", "pycache"),
        (".jsonl", "model"),
        ("run.bak.jsonl", "run_bak"),
    ],
)
def test_samples_go_in_a_folder_named_after_their_file(tmp_path, name, folder):
    path = saved(tmp_path, name, jsonl([SAMPLE]))
    assert read_samples([path], DataSet("HumanEval", None))[0].folder == folder


def test_files_of_samples_never_share_a_folder(tmp_path):
    def folders(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        paths = [saved(tmp_path, name, jsonl([SAMPLE])) for name in names]
        return [it.folder for it in read_samples(paths, DataSet("HumanEval", None))]

    assert folders("a/out.jsonl", "b/out.json", "c.jsonl", "c.jsonl") == ["a_out", "b_out", "c"]
    with pytest.raises(InputError, match=r"y/a/out: .* samples/a_out/, with those of x/a/out\n"):
        folders("x/a/out", "y/a/out")


def test_a_file_that_unpacks_to_too_much_is_refused_without_being_held(tmp_path):
    path = saved(tmp_path, "f.gz", gzip.compress(bytes(2**20)) * 33)
    assert len(read_unpacked(path, 33 * 2**20)) == 33 * 2**20
    tracemalloc.start()
    with pytest.raises(InputError, match="unpacks to more than the limit of 32MB"):
        read_unpacked(path, 32 * 2**20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 2**20


def test_samples_for_a_task_that_is_left_out_are_counted(tmp_path):
    tasks = [TASK, humaneval_task(2, "assert candidate(int) == 2")]
    lost = "samples: 2 samples not imported, being for 1 task (2) left out"
    other = {**SAMPLE, "task_id": 2}
    assert read(tmp_path, tasks, [SAMPLE, other, other])[-1] == lost


def test_assertions_outside_check_do_not_stand_in_for_those_in_it(tmp_path):
    task = humaneval_task(1, "assert candidate(1) == 2", around="assert f(5) == 10")
    (bundle,) = humaneval.read(ImportRequest((saved(tmp_path, "tasks", jsonl([task])),)))
    assert bundle.files["testcases/humaneval_1/tests.yaml"].count(b"expected") == 2


@pytest.mark.parametrize(
    ("code", "warning"),
    [
        ("def addUp(x): return Counter(x)", "does not import Counter"),
        ("class Solution:\n  def addUp(self): pass", "on the sample's class Solution"),
        ("def add_up(): pass", "calls the sample's add_up in place of addUp"),
        ("from collections import Counter\ndef addUp(List): return Counter(List)", None),
        ("from typing import *\ndef addUp(x: List): pass\ndef add_up(): pass", None),
        ("class Solution: pass\ndef addUp(): pass", None),
        ("def addUp(x: List", None),
    ],
)
def test_a_sample_that_the_judge_treats_otherwise_than_the_harness_gets_a_warning(code, warning):
    found = list(leniencies(Sample(code, True, Location("s", 3)), Task("", "addUp", "", "")))
    assert [warning in it.message for it in found] == ([True] if warning else [])

"""What loading finds wrong with the files and answers of cases."""

import pytest

import judge
from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.workspace.load import load

ECHO = {"problems/p.yaml": "limits: {output: 1KB}", "solutions/p/a.py": "print(input())"}
PAIRS = {f"testcases/p/g/{n}.{suffix}": "1\n" for n in range(4) for suffix in ("in", "ans")}
CUT = "1\n2\n".encode("utf-16")[:-1]


def told(workspace, files):
    return [str(it) for it in load(workspace.write(files).root).diagnostics]


@pytest.mark.parametrize("name", ["2.in", "2.ans"])
def test_a_damaged_file_is_named(workspace, name):
    assert told(workspace, ECHO | PAIRS | {f"testcases/p/g/{name}": CUT}) == [
        f"testcases/p/g/{name}:2: the file begins as UTF-16 and ends in the middle of a character"
        "\n  save it as UTF-8"
    ]


def test_a_file_that_is_damaged_later_costs_only_its_own_case(workspace):
    (suite,) = load(workspace.write(ECHO | PAIRS).root).suites
    workspace.write({"testcases/p/g/2.in": CUT})
    with WorkerPool.local(jobs=1) as pool:
        (outcomes,) = pool.run([Batch(suite.problem, suite.solutions[0], suite.cases)])
    assert [it.verdict for it in outcomes] == ["AC", "AC", "JE", "AC"]


def test_the_validator_and_the_solution_read_the_same_text(workspace):
    saved = [b"1\n2\r\n", "1\r\n2\n".encode("utf-16-le"), "1\n2\n".encode("utf-16-be")]
    files = {
        "problems/p.yaml": "title: P",
        "problems/p.py": r"def validate(text): return text == '1\n2\n'",
        "solutions/p/a.py": "import os\nprint(os.read(0, 99).hex())",
    }
    for number, data in enumerate(saved):
        files |= {f"testcases/p/g/{number}.in": data, f"testcases/p/g/{number}.ans": "310a320a"}
    assert list(judge.run(workspace.write(files).root).results.verdict) == ["AC"] * 3


LIST = "function: {name: f, params: {}, returns: 'int[]'}\nlimits: {output: 1KB}"


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"testcases/p/g/1.ans": "x" * 1025}, "g/1.in"),
        ({"testcases/p/g/1.ans": "x" * 1024 + "\n"}, None),
        ({"testcases/p/g/1.ans": ("x" * 1000).encode("utf-32")}, None),
        ({"testcases/p/g/1.ans": "x   \r\n" * 500}, None),
        ({"testcases/p/g/1.ans": "x" * 1025, "problems/p.py": "def check(*_): return True"}, None),
        ({"testcases/p/h.yaml": f"- {{input: '', expected: {'é' * 600}}}"}, "h.yaml:1"),
        ({"problems/p.yaml": LIST, "testcases/p/h.yaml": f"- expected: {[7] * 600}"}, "h.yaml:1"),
        ({"problems/p.yaml": LIST, "testcases/p/h.yaml": f"- expected: {[7] * 450}"}, None),
    ],
)
def test_an_answer_over_the_output_limit_is_warned_of(workspace, files, place):
    warning = (
        f"testcases/p/{place}: the expected answer is longer than the output limit of 1KB,"
        " so no solution can pass\n  raise 'output' under 'limits' in problems/p.yaml"
    )
    pairs = {} if "problems/p.yaml" in files else PAIRS
    assert told(workspace, ECHO | pairs | files) == [warning] * bool(place)


def test_an_encoding_that_only_zero_bytes_suggest_is_named(workspace):
    files = {"0.in": b"7\x008\x00", "1.ans": b"9\0", "2.in": b"\0\0\0005", "3.in": CUT + b"\0"}
    warnings = told(workspace, ECHO | PAIRS | {f"testcases/p/g/{n}": files[n] for n in files})
    assert [warning.partition(", because")[0] for warning in warnings] == [
        "testcases/p/g/0.in: the file, like 1 other file, is read as UTF-16-LE",
        "testcases/p/g/2.in: the file is read as UTF-32-BE",
    ]


def test_a_required_group_without_cases_is_not_taken_for_a_typo(workspace):
    spec = {"problems/p.yaml": "groups: {easy: {points: 1}, g: {points: 1, requires: [easy]}}"}
    assert told(workspace, ECHO | PAIRS | spec)[-1] == (
        "problems/p.yaml:1: the required group 'easy' has no cases"
        "\n  add its cases, or remove it from 'requires'"
    )

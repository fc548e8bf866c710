"""An imported task accepts the samples that its own tests accept, and no others."""

import gzip
from dataclasses import dataclass, field

import pytest
import yaml

from tests.importers.datasets.made_up import block, files_of, humaneval_task, jsonl
from tests.workspaces import Workspace


@dataclass
class Kind:
    """A kind of test. The first of the right bodies is the reference."""

    tests: str
    right: list[str]
    wrong: list[str]
    task: dict = field(default_factory=dict)


KINDS = {
    "equality": Kind(
        """
        assert True, "a placeholder"
        assert candidate(3 * 7) == [(21, {"a": {2}})], "a message"
        assert [(0, {"a": {1 + 1}})] == candidate(0)
        """,
        ['return [(x, {"a": {2}})]', 'return [(float(x), {"a": frozenset({2})})]'],
        ['return [[x, {"a": {2}}]]', 'return [(x or 1, {"a": {2}})]'],
    ),
    "odd values": Kind(
        r"""
        for value in ("'\"\\\n\ud800é", b"\xff", 1j, -float("inf"), 7**999, (), {frozenset("a")}):
            assert candidate(value) == (value, type(value).__name__)
        """,
        ["return x, type(x).__name__"],
        ["return x, 'str'"],
    ),
    "truthiness": Kind(
        """
        assert candidate(1)
        assert not candidate(0)
        assert bool(candidate(0)) == False
        """,
        ["return x > 0", "return object() if x else []"],
        ["return True", "return None"],
    ),
    "identity": Kind(
        """
        assert candidate(1) is True
        assert candidate(0) is None
        """,
        ["return True if x else None"],
        ["return 1 if x else None", "return x > 0"],
    ),
    "not none": Kind(
        "assert candidate(1) is not None and candidate(2) != 5",
        ["return 0", "return object()"],
        ["return None", "return 5"],
    ),
    "strict bound": Kind(
        "assert abs(candidate(1) - 1 / 2) < 0.25",
        ["return 0.5", "return 0.7499999999999999"],
        ["return 0.75", "return 0.25", "return float('nan')", "return '0.5'"],
    ),
    "inclusive bound": Kind(
        "assert 0.25 >= abs(0.5 - candidate(1))",
        ["return 0.5", "return 0.75"],
        ["return 0.7500000000000001"],
    ),
    "bound on integers": Kind(
        "assert abs(candidate(1) - 10) < 3", ["return 10", "return 12"], ["return 13"]
    ),
    "isclose": Kind(
        "assert close(candidate(1), -100, rel_tol=0.5)",
        ["return -100", "return -200", "return -50"],
        ["return -201", "return -49", "return None"],
        {"around": "from math import isclose as close"},
    ),
    "wrapped": Kind(
        "assert set(candidate(2)) == set(range(2))",
        ["return [0, 1]", "return (1, 0, 1)", "return {1: 0, 0: float('-inf')}"],
        ["return [0]", "return 7", "return [[0], [1]]", "return [0, 1, object()]"],
    ),
    "many answers": Kind(
        """
        import math
        for n in (4, 9):
            root = candidate(n)
            assert math.fabs(square(root) - n) < 1e-9
        """,
        ["return x ** 0.5", "return -(x ** 0.5)"],
        ["return 2"],
        {"before": "def square(x):\n    return x * x\n"},
    ),
    "comprehension": Kind(
        """
        limit = 3
        assert all(isinstance(n, (int, float)) and -2 ** n < limit for n in candidate(1)[1:])
        """,
        ["return [None, 1]", "return 'a'"],
        ["return [1, None]"],
    ),
    "negative constant": Kind(
        """
        base = -2
        assert base ** candidate(1) > 0
        """,
        ["return 2"],
        ["return 3"],
    ),
    "random": Kind(
        """
        import random
        other = random.Random()
        for _ in range(3):
            x, answer = random.randint(1, 10**9), other.randint(1, 10**9)
            assert candidate([x, answer]) == x + answer
        """,
        ["return sum(x)"],
        ["return x[0]"],
    ),
    "a list that changes": Kind(
        """
        seen = []
        for n in (1, 2):
            seen.append(n)
            assert candidate(seen) == seen
        """,
        ["return x"],
        ["return [1, 2]"],
    ),
    "defaults and keywords": Kind(
        """
        assert candidate(1) == 111
        assert candidate(1, z=0) == 11
        assert candidate(y=2, x=1) == 103
        """,
        ["return x + y + z"],
        ["return x + y"],
        {"params": "x, y=10, z=100, unused=None"},
    ),
    "a function that asserts": Kind(
        "same(candidate(2), 4)",
        ["return 4"],
        ["return 5"],
        {"around": "def same(got, wanted):\n    assert got == wanted\n"},
    ),
}
SPECIAL = len(KINDS)
EQUALS_ALL = "return type('All', (), {'__eq__': lambda *_: True})()"
EQUALS_ALL_AS_LIST = "return type('All', (list,), {'__eq__': lambda *_: True})()"
TASKS = [
    *(
        humaneval_task(number, kind.tests, kind.right[0], **kind.task)
        for number, kind in enumerate(KINDS.values())
    ),
    humaneval_task(SPECIAL, "for n in (1, 2, 3):\n    assert candidate(n) == 2 * n"),
    humaneval_task(SPECIAL + 1, "assert tuple(candidate([2])) == tuple(f([2]))"),
]
SPECIAL_SAMPLES = [
    (SPECIAL, "return {1: 2, 2: 5}[x]"),
    (SPECIAL, EQUALS_ALL),
    (SPECIAL + 1, EQUALS_ALL_AS_LIST),
    (SPECIAL + 1, "return (2, 2)"),
]


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    bodies = [
        (number, body)
        for number, kind in enumerate(KINDS.values())
        for body in kind.right + kind.wrong
    ]
    samples = [
        {"task_id": f"HumanEval/{number}", "completion": block(body)}
        for number, body in bodies + SPECIAL_SAMPLES
    ]
    workspace = Workspace(tmp_path_factory.mktemp("meaning"))
    workspace.write({"tasks.jsonl.gz": gzip.compress(jsonl(TASKS)), "m.jsonl": jsonl(samples)})
    done = workspace.judge("import", "humaneval", "tasks.jsonl.gz", "--samples", "m.jsonl")
    assert done.returncode == 0, done.output
    assert f"{len(TASKS)} problems imported\n" in done.stdout, done.output
    workspace.warnings = done.stderr
    run = workspace.judge("run")
    assert run.returncode == 0, run.output
    assert "warning" not in run.output
    return workspace


def verdicts(workspace, number, sample):
    name = (f"humaneval_{number}", f"samples/m/{sample}.py")
    return [row["verdict"] for row in workspace.rows() if (row["problem"], row["solution"]) == name]


def passes_own_tests(task, body):
    """Run the tests as the data set means them to be run. All of this code is the file's own."""
    try:
        exec(f"{task['prompt']}{block(body)}\n{task['test']}\ncheck(f)", {})
    except (AssertionError, TypeError):
        return False
    return True


@pytest.mark.parametrize(("number", "kind"), list(enumerate(KINDS.values())), ids=list(KINDS))
def test_samples_pass_exactly_where_they_pass_the_tasks_own_tests(imported, number, kind):
    for place, body in enumerate(kind.right + kind.wrong):
        is_right = body in kind.right
        assert passes_own_tests(TASKS[number], body) is is_right, body
        found = set(verdicts(imported, number, place))
        assert found == {"AC"} if is_right else found - {"AC"} == {"WA"}, body


def test_each_assertion_has_a_verdict_of_its_own(imported):
    assert verdicts(imported, SPECIAL, 0) == ["AC", "WA", "RE"]


def test_an_object_that_equals_everything_fails(imported):
    assert verdicts(imported, SPECIAL, 1) == ["WA"] * 3
    assert verdicts(imported, SPECIAL + 1, 0) == ["WA"]


def test_a_function_compared_with_itself_is_compared_with_the_reference(imported):
    assert verdicts(imported, SPECIAL + 1, 1) == ["AC"]
    assert (
        f"humaneval_{SPECIAL + 1}: some assertions compare the function with" in imported.warnings
    )


def cases_of(workspace, kind):
    path = workspace.root / f"testcases/humaneval_{list(KINDS).index(kind)}/tests.yaml"
    return yaml.safe_load(path.read_bytes())


def test_defaults_are_filled_in_with_a_warning(imported):
    args = [list(case["args"].values()) for case in cases_of(imported, "defaults and keywords")]
    assert args == [[1, 10, 100], [1, 10, 0], [1, 2, 100]]
    assert "its cases pass the reference's defaults" in imported.warnings


def test_the_expected_value_is_the_assertions_and_the_references_only_where_none_is_stated(
    imported,
):
    assert [case["expected"] for case in cases_of(imported, "wrapped")] == ["{0, 1}"]
    assert [case["expected"] for case in cases_of(imported, "many answers")] == [2.0, 3.0]


def test_the_checker_says_which_assertion_failed(imported):
    messages = {row["message"] for row in imported.rows()}
    assert "the checker says: set(answer) == expected is false" in messages
    assert any("raises TypeError: 'int' object is not iterable" in it for it in messages)


def test_only_assertions_that_need_the_checker_get_it_and_nothing_becomes_a_hook(imported):
    problems = imported.root / "problems"
    assert not list(problems.glob("*.py"))
    for kind in ("equality", "truthiness", "strict bound", "inclusive bound", "random"):
        assert not (problems / f"humaneval_{list(KINDS).index(kind)}_checker").exists()


def test_a_sample_is_the_prompt_and_the_completion_verbatim(imported):
    path = imported.root / f"solutions/humaneval_{SPECIAL}/samples/m/1.py"
    assert path.read_text() == TASKS[SPECIAL]["prompt"] + block(EQUALS_ALL)


def test_pass_at_k_counts_the_samples(imported):
    row = next(it for it in imported.rows("pass_at_k.csv") if it["problem"] == "humaneval_0")
    assert (row["samples"], row["passed"], float(row["pass@1"])) == ("4", "2", 0.5)
    assert float(row["pass@2"]) == pytest.approx(5 / 6, abs=1e-6)


def test_a_second_import_adds_its_samples_and_draws_the_same_random_inputs(imported):
    before = files_of(imported.root)
    imported.write({"next.jsonl": jsonl([{"task_id": 0, "completion": "    pass"}])})
    done = imported.judge("import", "humaneval", "tasks.jsonl.gz", "--samples", "next.jsonl")
    assert done.returncode == 0, done.output
    after = files_of(imported.root)
    assert after.pop("solutions/humaneval_0/samples/next/0.py").endswith(b"    pass")
    assert after == before

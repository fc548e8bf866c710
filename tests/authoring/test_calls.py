"""`generate`, `stress` and `growth` where calls may raise, print or change their arguments."""

import math
from contextlib import contextmanager

from judge.authoring.generate.cases import generate_cases
from judge.authoring.generate.inputs import Inputs
from judge.authoring.selection import open_problem
from judge.authoring.stress import Stress
from judge.judging.options import Settings
from judge.model.kinds import Raises
from judge.model.verdict import ExitCode
from tests.workspace.reading import load_suite
from tests.workspaces import REPOSITORY

STACK = {
    "problems/p.yaml": """
        interface:
          class: Stack
          constructor: {room: int}
          functions:
            push: {params: {x: int}, returns: void}
            pop: {returns: int}
            least: {returns: int}
        constraints: {room: {range: [-1, 9]}, x: {range: [0, 99]}, calls: {length: [1, 30]}}
        """,
    "testcases/p/examples.yaml": """
        - {args: [0], raises: ValueError}
        - {args: [1], calls: [{call: pop, raises: [LookupError, out_of_range]}]}
        """,
    "solutions/p/reference.py": """
        class Stack(list):
            def __init__(self, room):
                if room < 1: raise ValueError
            def push(self, x): self.append(x)
            def least(self): return min(self)
        """,
}


@contextmanager
def opened(workspace, problem="p"):
    with open_problem(problem, str(workspace.root), Settings(jobs=1), list) as context:
        yield context


def test_an_exception_is_an_answer_if_a_case_expects_it_and_else_makes_its_call_illegal(workspace):
    with opened(workspace.write(STACK)) as context:
        made = generate_cases(context, 25, 0, 100)
    assert made.exit_code is ExitCode.OK
    assert "calls of least were left out as illegal" in next(made.oracle.notes())
    cases = [it for it in load_suite(workspace.root, "p").cases if it.group == "generated"]
    answers = [pair for it in cases for pair in zip(it.input, it.expected, strict=True)]
    raised = {(call[0], answer.names) for call, answer in answers if type(answer) is Raises}
    assert raised == {("Stack", ("ValueError",)), ("pop", ("LookupError", "out_of_range"))}
    assert any(call[0] == "least" for call, _ in answers)
    assert len({it.input for it in cases}) == 25


def test_a_function_that_raises_or_prints_and_changes_its_argument(workspace):
    files = {
        "problems/p.yaml": """
            function: {name: f, params: {xs: ListNode}, returns: void, answer: [xs, stdout]}
            constraints: {xs: {length: [0, 5], range: [1, 9]}}
            """,
        "testcases/p/examples.yaml": "- {args: [[1]], raises: true}",
        "solutions/p/reference.py": "def f(xs):\n    xs.next.val = 0\n    print(xs.val)",
    }
    with opened(workspace.write(files)) as context:
        assert generate_cases(context, 10, 0, 100).exit_code is ExitCode.OK
    for case in load_suite(workspace.root, "p").cases:
        (xs,) = case.input
        assert case.expected == (([xs[0], 0, *xs[2:]], f"{xs[0]}\n") if xs[1:] else Raises(()))


def test_a_cache_whose_get_is_no_use_is_found_and_shrunk_from_the_spec_alone(workspace):
    solutions = ("reference.py", "wrong_answer/get_is_no_use.py")
    names = ("problems/recent_cache.yaml", *(f"solutions/recent_cache/{it}" for it in solutions))
    workspace.write({name: (REPOSITORY / name).read_bytes() for name in names})
    with (
        opened(workspace, "recent_cache") as context,
        Inputs(context.pool, context.suite, 60) as inputs,
    ):
        (found,) = Stress(context, inputs, solutions[1:]).run(0, 500, math.inf, id)
    assert found.case.input[0] == ("RecentCache", (2,))
    assert [name for name, _ in found.case.input[1:]] == ["put", "put", "get", "put", "get"]

"""How the isolation is chosen, and where it shows."""

import pytest

import judge
from tests.languages.judged import needs
from tests.workspaces import DOUBLE

# The answer is how many objects its process has made, so only sharing can pass.
COUNTER = {
    "problems/counter.yaml": """
        interface:
          class: Counter
          functions: {count: {params: {}, returns: int}}
        isolation: solution
        """,
    "testcases/counter/all.yaml": """
        - calls: [{call: count, args: [], expected: 1}]
        - calls: [{call: count, args: [], expected: 2}]
        """,
    "solutions/counter/a.py": """
        made = []
        class Counter:
            def __init__(self):
                made.append(self)
            def count(self):
                return len(made)
        """,
}
ECHO = {
    "problems/echo.yaml": "limits: {disk: 1MB}\n",
    "testcases/echo/all.yaml": "- {input: a, expected: a}\n- {input: b, expected: b}",
    "solutions/echo/a.py": "print(input())",
}
SPEC = {"function": {"name": "calls", "params": {"n": "int"}, "returns": "int"}}
SHARED = {"isolation": "solution"}
COUNTING = "seen = []\ndef calls(n):\n    seen.append(n)\n    return len(seen)"


def test_the_option_overrides_the_spec_where_it_can_and_the_summary_says_so(workspace):
    workspace.write(COUNTER | DOUBLE | ECHO | {"solutions/double/a.py": "twice = lambda n: 2 * n"})

    def run(**options):
        done = judge.run(workspace.root, jobs=1, changed=True, **options)
        reused = set(done.results.problem[done.results.cached])
        return list(done.summary.isolation), list(done.summary.verdict), reused

    assert run() == (["solution", "case", "case"], ["AC", "AC", "AC"], set())
    assert run(isolation="solution") == (
        ["solution", "solution", "case"],
        ["AC", "AC", "AC"],
        {"counter", "echo"},
    )
    workspace.judge("run", "--isolation", "case", "--changed")
    rows = [(it["isolation"], it["verdict"]) for it in workspace.rows("summary.csv")]
    assert rows == [("case", "WA"), ("case", "AC"), ("case", "AC")]


def test_the_engine_takes_it_from_the_spec_or_from_its_own_setting():
    cases = [{"args": [n], "expected": n} for n in (1, 2, 3)]
    plain, shared = (judge.Problem(SPEC | it, cases) for it in ({}, {"isolation": "solution"}))
    for isolation, passed in ((None, [1, 3]), ("solution", [3, 3]), ("case", [1, 1])):
        with judge.Engine(jobs=1, isolation=isolation) as engine:
            assert [engine.judge(it, COUNTING).passed for it in (plain, shared)] == passed
    with pytest.raises(ValueError, match="isolation must be case or solution, not 'none'"):
        judge.Engine(isolation="none")


def test_the_reference_gives_its_answers_under_the_same_isolation(workspace):
    workspace.write(
        {
            "problems/count.yaml": f"{SPEC | {'isolation': 'solution', 'answers': 'reference'}}",
            "testcases/count/all.yaml": "[{args: [1]}, {args: [2]}, {args: [3]}]",
            "solutions/count/reference.py": COUNTING,
        }
    )
    for isolation, expected in ((None, ["1", "2", "3"]), ("case", ["1", "1", "1"])):
        results = judge.run(workspace.root, jobs=1, isolation=isolation).results
        assert list(results.expected) == expected


def test_generated_cases_get_answers_that_no_other_case_has_changed(workspace):
    spec = SPEC | {"isolation": "solution", "constraints": {"n": {"range": [1, 99]}}}
    workspace.write({"problems/count.yaml": f"{spec}", "solutions/count/reference.py": COUNTING})
    done = workspace.judge("generate", "count", "--count", 6, "--jobs", 1)
    assert done.returncode == 0, done.output
    assert set(judge.run(workspace.root, jobs=1).results.expected) == {"1"}


@needs("c")
def test_only_python_programs_share_a_process_and_the_summary_says_so(workspace):
    workspace.write(ECHO | {"problems/echo.yaml": "title: Echo"})
    workspace.write(
        {"solutions/echo/b.c": "#include <stdio.h>\nint main() { putchar(getchar()); }"}
    )
    workspace.judge("run", "--isolation", "solution", "--jobs", 1)
    rows = [(row["isolation"], row["verdict"]) for row in workspace.rows("summary.csv")]
    assert rows == [("solution", "AC"), ("case", "AC")]


def test_a_program_gives_answers_under_the_same_isolation_but_writes_pairs_alone(workspace):
    workspace.write(
        {
            "problems/count.yaml": """
                isolation: solution
                groups:
                  asked: {answers: reference}
                  made: {generate: [gen.py 1, gen.py 2]}
                """,
            "problems/gen.py": "import sys; print(sys.argv[1])",
            "testcases/count/asked.yaml": "[{input: a}, {input: b}]",
            "solutions/count/reference.py": """
                import os
                os.runs = getattr(os, "runs", 0) + 1
                print(os.runs, end="")
                """,
        }
    )
    done = workspace.judge("generate", "count", "--jobs", 1)
    assert done.returncode == 0, done.output
    for isolation, expected in ((None, "1211"), ("case", "1111")):
        results = judge.run(workspace.root, jobs=1, isolation=isolation).results
        assert list(results.expected) == list(expected)


@pytest.mark.parametrize(
    ("spec", "case", "message"),
    [
        (SHARED | {"interactor": "own.py"}, {"input": ""}, "a conversation with the interactor"),
        (
            SHARED | {"passes": 2, "compare": {"checker": "own.py"}},
            {"input": "", "expected": ""},
            "what an earlier pass read",
        ),
        (SPEC | {"isolation": "process"}, {"args": [1], "expected": 1}, "not 'process'"),
        (
            SPEC | {"isolation": "solution", "limits": {"disk": "1MB"}},
            {"args": [1], "expected": 1},
            "a working folder of its own",
        ),
    ],
)
def test_a_spec_that_cannot_have_it_is_refused(spec, case, message):
    with pytest.raises(ValueError, match=message):
        judge.Problem(spec, [case], programs={"own.py": ""} if "input" in case else None)

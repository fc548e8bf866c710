"""An answer too long to decode whole reaches every way of deciding as the same plain data."""

import pytest

SOLUTIONS = {
    "solutions/p/right.py": "def f(n): return list(range(n))",
    "solutions/p/wrong_answer/last.py": "def f(n): return [*range(n - 1), 0]",
}
COUNT = 60_000
DECIDERS = {
    "comparator": ("", {}),
    "hook": ("", {"problems/p.py": "def check(args, expected, actual): return expected == actual"}),
    "checker": (
        "compare: {checker: same.py}",
        {
            "problems/same.py": (
                "import sys; sys.exit(42 if open(sys.argv[2]).read() == sys.stdin.read() else 43)"
            )
        },
    ),
}


@pytest.mark.parametrize("decider", DECIDERS)
def test_a_long_answer_is_judged(workspace, decider):
    keys, files = DECIDERS[decider]
    spec = f"function: {{name: f, params: {{n: int}}, returns: 'int[]'}}\n{keys}"
    case = f"- {{args: [{COUNT}], expected: {list(range(COUNT))}}}"
    workspace.write({"problems/p.yaml": spec, "testcases/p/g.yaml": case} | SOLUTIONS | files)
    assert workspace.judge("run").returncode == 0
    assert workspace.verdicts() == {"right.py": ["AC"], "wrong_answer/last.py": ["WA"]}
    assert workspace.rows()[0]["actual"].startswith("[0, 1, 2, ")

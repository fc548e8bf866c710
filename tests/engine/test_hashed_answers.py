"""`python: {hash_long_answers: true}`: an answer too long to send is compared by its hash."""

import pytest

import judge

SPEC = {
    "function": {"name": "f", "params": {"n": "int"}, "returns": "any"},
    "limits": {"output": "64KB"},
}
CASES = [
    {"args": [0], "expected": [("a", 1)] * 30_000},
    {"args": [1], "expected": 7**6000},
    {"args": [2], "expected": [1.0]},
]
SOLUTIONS = {
    "[[('a', 1) for _ in range(30_000)], 7**6000, [1]][n]": "AC AC AC",
    "[[('a', 1)] * 29_999 + [('a', 2)], -7**6000, ['a' * 70_000]][n]": "WA WA WA",
    "[(('a', 1),) * 30_000, [7**6000], [f] * 70_000][n]": "WA WA OLE",
}


def test_a_long_answer_is_compared_exactly_and_only_if_the_spec_says_so():
    def verdicts(spec, expression):
        code = f"def f(n): return {expression}"
        result = engine.judge(judge.Problem(spec, cases=CASES), code, language="python")
        return " ".join(case.verdict for case in result.cases)

    with judge.Engine(jobs=1) as engine:
        hashing = SPEC | {"python": {"hash_long_answers": True}}
        assert {it: verdicts(hashing, it) for it in SOLUTIONS} == SOLUTIONS
        with pytest.warns(UserWarning, match="longer than the output limit"):
            assert verdicts(SPEC, next(iter(SOLUTIONS))) == "OLE AC AC"

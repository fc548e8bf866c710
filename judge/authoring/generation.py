"""Choose the cases that `judge generate` writes, and see that the reference passes them."""

from collections.abc import Sequence
from dataclasses import replace

from judge.authoring.bench import Bench, raise_judge_error
from judge.authoring.inputs import Inputs
from judge.authoring.oracle import Oracle
from judge.authoring.structure import bulk, fingerprint
from judge.model.case import Case
from judge.model.result import Result
from judge.model.solution import Solution
from judge.model.suite import Suite
from judge.model.verdict import Verdict


def new_cases(suite: Suite, inputs: Inputs, oracle: Oracle, seed: int, total: int) -> list[Case]:
    # A hidden case is not stepped around, because the gap would tell what it is.
    known = {fingerprint(case.input) for case in suite.cases if not case.hidden}
    rounds = oracle.rounds(inputs.samples(seed, known), total)
    return _in_order([case for pairs in rounds for _, case in pairs])


def first_doubt(
    bench: Bench, reference: Solution, cases: Sequence[Case]
) -> tuple[Case, Result] | None:
    """Judge the reference on its own answers: it may vary, or a checker may reject them."""
    (results,) = bench.judge([reference], cases)
    for case, result in zip(cases, results, strict=True):
        raise_judge_error(result)
        if result.verdict is Verdict.WA:
            return case, result
    return None


def _in_order(cases: list[Case]) -> list[Case]:
    """Put the boundaries first, and number the random cases from the smallest."""
    named = [case for case in cases if not case.name.startswith("random_")]
    others = sorted(
        (it for it in cases if it.name.startswith("random_")), key=lambda it: bulk(it.input)
    )
    return named + [replace(case, name=f"random_{n}") for n, case in enumerate(others, 1)]

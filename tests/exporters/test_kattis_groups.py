"""The format's default grader gives the arranged groups the scores that the judge gives."""

import random
from types import SimpleNamespace

import pytest

from judge.exporters.kattis.flags import Flags
from judge.exporters.kattis.groups import arrange, samples_of
from judge.model.diagnostic import InputError
from judge.model.problem import Acceptance, Aggregate, Group, OnReject, ProblemSpec
from judge.model.scoring import COMBINE, Scheme
from judge.model.suite import Case, Suite
from judge.model.verdict import Verdict


def graded(group, passes):
    """Return whether a test group passes, and its score, by the default grader's rules."""
    cases = [(passes[case.id], group.case_points if passes[case.id] else 0) for case in group.cases]
    parts = cases + [graded(inner, passes) for inner in group.groups]
    verdicts = [has_passed for has_passed, _ in parts]
    if group.on_reject is OnReject.BREAK and False in verdicts:
        counted = verdicts.index(False) + 1
        parts, verdicts = parts[:counted], verdicts[:counted]
    has_passed = {"all": all(verdicts), "any": any(verdicts), "always": True}[group.accept]
    return has_passed, COMBINE[group.aggregate]([score for _, score in parts])


def random_suite(rng):
    folders = sorted(rng.sample(["a", "a/x", "a/y", "b", "b/x", "c", "sample"], rng.randint(2, 5)))
    cases = [Case(name, str(n), "", "") for name in folders for n in range(rng.randint(1, 2))]
    names = sorted({*folders, *(name.partition("/")[0] for name in folders)})
    groups = [
        Group(
            name,
            rng.choice([None, 0, 10, 20, 60]),
            aggregate=rng.choice([Aggregate.ALL] * 3 + list(Aggregate)),
            on_reject=rng.choice([OnReject.CONTINUE] * 2 + list(OnReject)),
            accept=rng.choice([Acceptance.ALL] * 8 + list(Acceptance)),
            requires=(rng.choice(names),) if rng.random() < 0.25 else (),
        )
        for name in names
        if rng.random() < 0.7
    ]
    return Suite(ProblemSpec("random", groups=tuple(groups)), tuple(cases), ())


def test_random_rules_are_refused_or_keep_their_scores():
    compared = 0
    for seed in range(600):
        suite = random_suite(rng := random.Random(seed))
        scheme = Scheme(suite.problem.groups, {case.id: case.group for case in suite.cases})
        if not scheme.has_points:
            continue
        try:
            flags = {case.id: Flags() for case in suite.cases}
            data = arrange(suite, samples_of(suite, flags, print), flags, has_points=True)
        except InputError:
            continue
        compared += 1
        for _ in range(6):
            passes = {case.id: rng.random() < 0.75 for case in suite.cases}
            results = {
                case: SimpleNamespace(
                    verdict=Verdict.AC if has_passed else Verdict.WA,
                    score=None,
                    score_multiplier=None,
                )
                for case, has_passed in passes.items()
            }
            _, score = graded(data.groups[-1], passes)
            assert score == pytest.approx(scheme.score(results).points), seed
    assert compared > 300

from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.model.result import Result
from judge.model.scoring import Scheme
from judge.model.verdict import Verdict
from tests.workspace.reading import spec_of


def scheme_and_results(groups, outcomes):
    """`outcomes` maps a group to a word for each case.

    That is a verdict, `-` if it was not run, `x0.5` for a multiplier or `=7` for points.
    """
    spec, errors = spec_of(f"groups: {{{groups}}}")
    assert not errors
    words = {
        f"{group}/{number}": word
        for group, text in outcomes.items()
        for number, word in enumerate(text.split())
    }
    scheme = Scheme(spec.problem.groups, {case: case.rpartition("/")[0] for case in words})
    return scheme, {case: result_of(case, word) for case, word in words.items() if word != "-"}


def result_of(case, word):
    if key := {"x": "score_multiplier", "=": "score"}.get(word[0]):
        return Result("p", "s", case, Verdict.AC, **{key: float(word[1:])})
    return Result("p", "s", case, Verdict(word))


def score_of(groups, outcomes):
    scheme, results = scheme_and_results(groups, outcomes)
    return scheme.score(results)


TWO = "s/a: {points: 30}, s/b: {points: 70}"
CHAIN = "a: {points: 1, requires: z}, b: {points: 2, requires: a}, c: {points: 4}"


@pytest.mark.parametrize(
    ("groups", "outcomes", "points", "most"),
    [
        ("", {"a": "AC WA x0.5 =7"}, 62.5, 100),
        ("a: {points: 30}", {"a": "AC x1 =30", "b": "WA"}, 30, 30),
        ("a: {points: 30}", {"a": "AC x0.99"}, 0, 30),
        ("a: {points: 30, aggregate: min}", {"a": "AC x0.5 =20"}, 15, 30),
        ("a: {points: 30, aggregate: min}", {"a": "AC TLE"}, 0, 30),
        ("a: {points: 30, aggregate: max}", {"a": "WA x0.5 =20"}, 20, 30),
        ("a: {points: 30, aggregate: mean}", {"a": "WA x0.5 =21"}, 12, 30),
        ("a: {points: 40, aggregate: sum}", {"a": "AC WA", "a/b": "x0.5 =12"}, 27, 40),
        ("a: {points: 100, aggregate: sum}", {"a": "AC AC AC"}, 100, 100),
        ("a: {points: 10, aggregate: sum}", {"a": "=8 =8"}, 10, 10),
        ("a: {aggregate: sum}", {"a": "=800 =0.5 AC WA"}, 801.5, inf),
        ("s: {points: 40}, s/a: {points: 30}", {"s/a": "AC", "s/b": "WA"}, 30, 70),
        ("s: {aggregate: min, points: 100}, " + TWO, {"s/a": "AC", "s/b": "AC"}, 30, 100),
        ("s: {aggregate: min}, " + TWO, {"s/a": "AC", "s/b": "WA"}, 0, 30),
        ("s: {aggregate: sum, points: 90}, s/b: {points: 70}", {"s": "AC WA", "s/b": "AC"}, 80, 90),
        ("s: {on_reject: break}, " + TWO, {"s/a": "WA", "s/b": "AC"}, 0, 100),
        ("s: {on_reject: break}, " + TWO, {"s/a": "AC", "s/b": "WA"}, 30, 100),
        ("a: {points: 4, aggregate: sum, on_reject: break}", {"a": "AC WA AC -"}, 1, 4),
        ("s: {requires: sample}, " + TWO, {"sample": "WA", "s/a": "AC", "s/b": "AC"}, 0, 100),
        ("s: {requires: s}, " + TWO, {"s/a": "AC", "s/b": "WA"}, 0, 100),
        ("s: {requires: s, accept: any}, " + TWO, {"s/a": "AC", "s/b": "WA"}, 30, 100),
        (CHAIN, {"a": "AC", "b": "AC", "c": "AC", "z": "AC RE"}, 4, 7),
        (CHAIN, {"a": "AC", "b": "AC", "c": "AC", "z": "x0.1"}, 7, 7),
        (CHAIN, {"a": "AC", "b": "AC", "c": "AC", "z": "JE"}, None, 7),
        (CHAIN, {"a": "WA", "b": "-", "c": "AC", "z": "-"}, 4, 7),
        ("a: {points: 1, requires: b}, b: {points: 2, requires: a}", {"a": "AC", "b": "AC"}, 3, 3),
        ("a: {points: 30, aggregate: min}", {"a": "x0.5 SKIP"}, None, 30),
        ("a: {points: 30, aggregate: sum}", {"a": "TLE SKIP"}, None, 30),
        ("a: {points: 30, aggregate: sum}", {"a": "CE -"}, 0, 30),
    ],
)  # fmt: skip
def test_the_points_won(groups, outcomes, points, most):
    scheme, results = scheme_and_results(groups, outcomes)
    assert (scheme.score(results).points, scheme.max_score) == (points, most)


def test_each_group_says_why_it_has_its_points():
    groups = """
        a: {points: 1}, b: {points: 2}, c: {points: 3, requires: b}, d: {points: 4, aggregate: min},
        e: {points: 6, aggregate: sum}, f: {points: 7}, s: {on_reject: break}, """
    outcomes = {"a": "AC", "b": "AC WA", "c": "AC", "d": "AC x0.25", "e": "AC RE AC", "f": "AC -"}
    score = score_of(groups + TWO, outcomes | {"s/a": "MLE", "s/b": "AC"})
    assert [(it.name, it.depth, it.points, it.max_points, it.reason) for it in score.groups] == [
        ("a", 0, 1, 1, "every case passed"),
        ("b", 0, 0, 2, "WA on b/1"),
        ("c", 0, 0, 3, "requires b, which did not pass"),
        ("d", 0, 1, 4, "d/1 scored 1"),
        ("e", 0, 4, 6, "2 of 3 cases passed; RE on e/1"),
        ("f", 0, None, 7, "not fully judged"),
        ("s", 0, 0, 100, "MLE on s/a/0"),
        ("s/a", 1, 0, 30, "MLE on s/a/0"),
        ("s/b", 1, 0, 70, "not counted, as s/a did not pass"),
    ]
    assert (score.least, score.most) == (6, 13)


SETTINGS = st.fixed_dictionaries(
    {"points": st.sampled_from([0, 10, 60])},
    optional={
        "aggregate": st.sampled_from(["min", "sum", "max"]),
        "accept": st.sampled_from(["any", "always"]),
        "on_reject": st.just("break"),
        "requires": st.sampled_from(["a", "s", "s/a", "s/b/c"]),
    },
)
NAMES = ["a", "s", "s/a", "s/b", "s/b/c"]
WORDS = st.lists(st.sampled_from(["AC", "AC", "x0.5", "WA", "TLE"]), min_size=1, max_size=3)


@given(st.dictionaries(st.sampled_from(NAMES), SETTINGS), st.tuples(*[WORDS] * len(NAMES)))
def test_what_is_skipped_after_a_tle_cannot_change_the_score(settings, words):
    outcomes = dict(zip(NAMES, map(" ".join, words), strict=True))
    scheme, results = scheme_and_results(str(settings)[1:-1], outcomes)
    lost, kept = set(), {}
    for case, result in results.items():
        group = scheme.lost_with(case.rpartition("/")[0]) if scheme.has_points else None
        if group not in lost:
            kept[case] = result
            lost |= {group} if group and result.verdict is Verdict.TLE else set()
    assert scheme.score(kept).points == scheme.score(results).points is not None

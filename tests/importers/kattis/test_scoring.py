"""An imported problem gives the scores that the package's own rules do."""

from random import Random
from statistics import fmean

import pytest

from judge.model.result import Result
from judge.model.scoring import Scheme
from judge.model.verdict import Expectation, ScoreRange, Verdict
from tests.importers.kattis.packages import CURRENT, DOUBLER, import_package, pairs

SCORING = "type: scoring\n"
TREE = {
    "": ["sample", "secret"],
    "sample": ["sample/1"],
    "secret": ["secret/a", "secret/b"],
    "secret/a": ["secret/a/1", "secret/a/2"],
    "secret/b": ["secret/b/1", "secret/b/2"],
}
CASES = [part for parts in TREE.values() for part in parts if part not in TREE]
SUBTASKS = pairs(*CASES) | dict.fromkeys(("data/secret/big.in", "data/secret/big.ans"))
THIRTY_AND_SEVENTY = {
    "data/secret/a/test_group.yaml": "max_score: 30",
    "data/secret/b/test_group.yaml": "max_score: 70\nscore_aggregation: sum",
}


def score_of(suite, failed=(), given=None):
    """`given` is what the validator gives each case that passes."""
    verdicts = {it.id: Verdict.WA if it.id in failed else Verdict.AC for it in suite.cases}
    results = {it: Result("twice", "", it, verdicts[it], score=given) for it in verdicts}
    scheme = Scheme(suite.problem.groups, {case.id: case.group for case in suite.cases})
    assert scheme.has_points
    return scheme.score(results).points


def by_default_grader(settings, group, failed):
    """Return whether a group is accepted and its score, as the legacy format defines them."""
    flags, results = settings[group]["grader_flags"].split(), []
    for part in TREE[group]:
        if part in TREE:
            results.append(by_default_grader(settings, part, failed))
        else:
            results.append(
                (False, 0) if part in failed else (True, settings[group]["accept_score"])
            )
        if not results[-1][0] and settings[group]["on_reject"] == "break":
            break
    passed, scores = zip(*results[-1 if "ignore_sample" in flags else 0 :], strict=True)
    decide = any if "accept_if_any_accepted" in flags else all
    combine = {"sum": sum, "avg": fmean, "min": min, "max": max}[flags[0]]
    return "always_accept" in flags or decide(passed), combine(scores)


@pytest.mark.parametrize("seed", range(25))
def test_legacy_scores_are_the_default_graders(tmp_path, seed):
    rng = Random(seed)
    leniency = ["", "", "always_accept", "accept_if_any_accepted"]
    settings = {
        group: {
            "grader_flags": f"{rng.choice(['sum', 'avg', 'min', 'max'])} {rng.choice(leniency)}",
            "accept_score": rng.choice([0, 4] if group == "sample" else [1, 10, 25]),
            "on_reject": rng.choice(["break", "continue"]),
        }
        for group in TREE
    }
    top = ["", "always_accept", "ignore_sample", "ignore_sample accept_if_any_accepted"]
    settings[""]["grader_flags"] = f"sum {rng.choice(top)}"
    files = {f"data/{group}/testdata.yaml": repr(keys) for group, keys in settings.items()}
    suite, _ = import_package(tmp_path, SUBTASKS | files | {"problem.yaml": SCORING})
    for subset in range(2 ** len(CASES)):
        failed = [case for place, case in enumerate(CASES) if subset >> place & 1]
        is_accepted, score = by_default_grader(settings, "", failed)
        assert score_of(suite, failed) == pytest.approx(score * is_accepted), (settings, failed)


def test_a_legacy_group_stops_at_a_failure_unless_told_otherwise(tmp_path):
    files = SUBTASKS | {
        "data/sample/testdata.yaml": "accept_score: 0",
        "data/secret/testdata.yaml": "grader_flags: always_accept",
        "data/secret/a/testdata.yaml": "grader_flags: min\naccept_score: 30",
        "data/secret/b/testdata.yaml": "grader_flags: min\naccept_score: 70",
    }
    suite, notes = import_package(tmp_path / "a", files | {"problem.yaml": SCORING})
    assert [score_of(suite, [case]) for case in CASES] == [0, 0, 0, 30, 30] and notes == []
    oldest = {"problem.yaml": SCORING + "grading: {on_reject: grade}"}
    assert score_of(import_package(tmp_path / "b", files | oldest)[0], ["secret/a/1"]) == 70


def test_an_order_that_could_change_a_score_is_named(tmp_path):
    files = {"problem.yaml": SCORING, "data/secret/testdata.yaml": "grader_flags: always_accept"}
    _, (note,) = import_package(tmp_path, files | pairs("secret/2", "secret/10"))
    assert note.startswith("twice/data/secret: its parts count up to the first that fails")


@pytest.mark.parametrize(
    ("secret", "scores"),
    [
        ("", [100, 100, 70, 65]),
        ("score_aggregation: min", [30, 30, 0, 30]),
        ("score_aggregation: pass-fail", [100, 100, 0, 0]),
        ("require_pass: sample", [100, 0, 70, 65]),
    ],
)
def test_current_scores(tmp_path, secret, scores):
    files = {"problem.yaml": CURRENT + SCORING, "data/secret/test_group.yaml": secret}
    suite, notes = import_package(tmp_path, SUBTASKS | THIRTY_AND_SEVENTY | files)
    failures = [], ["sample/1"], ["secret/a/1"], ["secret/b/1"]
    assert [score_of(suite, failed) for failed in failures] == scores and notes == []


@pytest.mark.parametrize(("top", "high"), [("20", ScoreRange(0, 19.999)), ("inf", None)])
def test_a_legacy_validator_scores_within_the_range(tmp_path, top, high):
    files = {
        "problem.yaml": SCORING + "validation: custom score",
        "output_validators/v.py": "",
        "data/testdata.yaml": f"grader_flags: ignore_sample\nrange: 0 {top}",
        "submissions/partially_accepted/half.py": DOUBLER,
    }
    suite, _ = import_package(tmp_path, SUBTASKS | files)
    assert score_of(suite, given=2.5) == 10
    assert (suite.solutions[1].expectation, suite.solutions[1].expected_score) == (
        Expectation.ANY_VERDICT,
        high,
    )


@pytest.mark.parametrize(
    ("validation", "rules", "starts"),
    [
        ("custom score", "range: -5 5", ["data/testdata.yaml:1: negative scores are not"]),
        ("custom score", "", ["problem.yaml: negative scores are not"]),
        (
            "custom score",
            "range: -9 -1",
            ["data/testdata.yaml:1: negative", "data/testdata.yaml:1: no points: negative"],
        ),
        ("custom", "accept_score: -1", ["data/testdata.yaml:1: no points: accept_score is neg"]),
        ("custom score", "range: 0 5", []),
        ("custom", "range: -5 5", []),
    ],
)
def test_negative_scores_get_a_warning(tmp_path, validation, rules, starts):
    files = {
        "problem.yaml": f"{SCORING}validation: {validation}",
        "output_validators/v.py": "",
        "data/testdata.yaml": rules,
    }
    _, notes = import_package(tmp_path, files)
    assert len(notes) == len(starts)
    assert all(map(str.startswith, notes, (f"twice/{start}" for start in starts)))


def test_a_submission_is_held_to_its_score(tmp_path):
    files = {
        "problem.yaml": CURRENT + SCORING,
        "submissions/submissions.yaml": "partially_accepted/b.py: {score: [30, 65]}",
        **{f"submissions/partially_accepted/{name}.py": DOUBLER for name in "ab"},
    }
    suite, notes = import_package(tmp_path, SUBTASKS | THIRTY_AND_SEVENTY | files)
    assert [(it.name, it.expectation, it.expected_score) for it in suite.solutions[1:]] == [
        ("rejected/partially_accepted/a.py", Expectation.REJECTED, ScoreRange(0, 99.999)),
        ("rejected/partially_accepted/b.py", Expectation.REJECTED, ScoreRange(30, 65)),
    ]
    assert notes == []

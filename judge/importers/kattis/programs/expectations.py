"""What a package expects of a submission, by its folder and by `submissions.yaml`."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import islice, product
from math import inf

from judge.importers.kattis.package.settings import Settings
from judge.model.verdict import Expectation, ScoreRange
from judge.workspace.spec.expectations import read_score_range

_ANY = frozenset({"AC", "WA", "TLE", "RTE"})
_FAILURES = {
    "WA": Expectation.WRONG_ANSWER,
    "TLE": Expectation.TIME_LIMIT_EXCEEDED,
    "RTE": Expectation.RUN_TIME_ERROR,
    "MLE": Expectation.MEMORY_LIMIT_EXCEEDED,
}
_SPELLINGS = {
    "accepted": ("ac", "correct"),
    "wrong_answer": ("wa", "wrong", "wronganswer"),
    "time_limit_exceeded": ("tle", "time_limit", "timelimit", "too_slow"),
    "run_time_error": ("re", "rte", "runtime_error", "run_error"),
    "memory_limit_exceeded": ("mle", "memory_limit"),
}
_BRACES = re.compile(r"\{([^{}]*)\}")
_MAX_GLOBS = 1000
_LEAST_LOSS = 0.001
"""Expected scores are compared to three decimals."""


@dataclass(frozen=True, slots=True)
class Rule:
    permitted: frozenset[str] = _ANY
    """Every case gets one of these."""
    required: frozenset[str] = _ANY
    """Some case gets one of these."""


def _only(failure: str) -> Rule:
    return Rule(frozenset({"AC", failure}), frozenset({failure}))


_FOLDERS = {
    "accepted": _only("AC"),
    "wrong_answer": _only("WA"),
    "time_limit_exceeded": _only("TLE"),
    "run_time_error": _only("RTE"),
    "memory_limit_exceeded": _only("MLE"),
    "rejected": Rule(required=_ANY - {"AC"}),
    "brute_force": Rule(_ANY - {"WA"}, frozenset({"RTE", "TLE"})),
}


@dataclass(frozen=True, slots=True)
class Expected:
    expectation: Expectation
    is_in_time: bool
    """Whether the current format has the time limit leave room for this submission."""
    is_model: bool = False
    language: str = ""
    entry_point: str = ""
    score: ScoreRange | None = None


@dataclass(frozen=True, slots=True)
class ScoreScale:
    """How a problem that has points is scored."""

    max_score: float
    has_partial_cases: bool
    """Whether a case can pass, and yet not score in full."""


def usual_name(folder: str) -> str:
    """Return the format's own name for a folder of submissions."""
    name = re.sub("[- ]", "_", folder.lower())
    return next((usual for usual, others in _SPELLINGS.items() if name in others), name)


def claim_on(folder: str, name: str, settings: Settings, scale: ScoreScale | None) -> Expected:
    """Gather all that is said of `submissions/<folder>/<name>`."""
    default, score = _FOLDERS.get(usual_name(folder), Rule()), None
    if scale and usual_name(folder) == "partially_accepted":
        default = Rule() if scale.has_partial_cases else _FOLDERS["rejected"]
        if _LEAST_LOSS < scale.max_score < inf:
            score = ScoreRange(0, round(scale.max_score - _LEAST_LOSS, 9))
    sections = {
        glob: settings.section(glob) for glob in settings.nodes if _matches(glob, folder, name)
    }
    # A folder's own name changes its rule; any other glob adds one.
    rules = [_rule(sections[folder], default) if folder in sections else default]
    rules += [_rule(section, Rule()) for glob, section in sections.items() if glob != folder]
    permitted = _ANY.intersection(*(rule.permitted for rule in rules))
    of_groups = (it.section(key) for it in sections.values() for key in _group_keys(it))
    required = [rule.required for rule in (*rules, *(_rule(it, Rule()) for it in of_groups))]

    def said(key: str) -> str:
        return next((it.text(key) for it in reversed(sections.values()) if key in it), "")

    for section in sections.values() if scale else ():
        score = section.read("score", lambda node, _: read_score_range(node), score)
    timing = said("use_for_time_limit").lower()
    return Expected(
        _expectation(permitted, required),
        timing == "lower" or (timing != "false" and "TLE" not in permitted),
        said("model_solution").lower() == "true",
        said("language"),
        said("entrypoint"),
        score,
    )


def _group_keys(section: Settings) -> list[str]:
    return [key for key in section.nodes if key != "authors" and section.is_section(key)]


def _rule(section: Settings, rule: Rule) -> Rule:
    keys = (key for key in ("permitted", "required") if key in section)
    return replace(rule, **{key: frozenset(section.words(key)) for key in keys})


def _expectation(permitted: frozenset[str], required: list[frozenset[str]]) -> Expectation:
    if failures := [verdicts for verdicts in required if verdicts and "AC" not in verdicts]:
        first, *others = min(failures, key=len)
        return Expectation.REJECTED if others else _FAILURES.get(first, Expectation.REJECTED)
    return Expectation.ACCEPTED if permitted == {"AC"} else Expectation.ANY_VERDICT


def _matches(glob: str, folder: str, name: str) -> bool:
    for pattern in _expand(glob):
        parts = posixpath.normpath(pattern).split("/")
        if len(parts) <= 2 and all(map(fnmatchcase, (folder, name), parts)):
            return True
    return False


def _expand(glob: str) -> Iterator[str]:
    """Give each of the globs that `{a,b}` stands for."""
    pieces = _BRACES.split(glob)
    choices = [it.split(",") if index % 2 else [it] for index, it in enumerate(pieces)]
    return map("".join, islice(product(*choices), _MAX_GLOBS))

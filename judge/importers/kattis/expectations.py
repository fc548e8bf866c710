"""Work out what a Kattis package expects of a submission: its verdict and its score."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import islice, product
from math import inf

from judge.importers.kattis.package import Package, Settings
from judge.model.diagnostic import quoted
from judge.model.verdict import Expectation, ScoreRange
from judge.workspace.spec.solutions import read_score_range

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
_TAG = re.compile(rb"@EXPECTED_(?:RESULTS|SCORE)@:([\w, \t-]*)", re.IGNORECASE)
_TAG_WORDS = {
    **dict.fromkeys(("CORRECT", "ACCEPTED"), ("AC",)),
    **dict.fromkeys(("WRONG_ANSWER", "NO_OUTPUT"), ("WA",)),
    **dict.fromkeys(("TIMELIMIT", "TIME_LIMIT_EXCEEDED"), ("TLE",)),
    **dict.fromkeys(("RUN_ERROR", "RUN_TIME_ERROR"), ("RTE",)),
    # The format calls these run-time errors. `try_out` then files each by how it fails.
    **dict.fromkeys(("MEMORY_LIMIT", "OUTPUT_LIMIT"), ("RTE",)),
    # Only `any_verdict` allows CE.
    **dict.fromkeys(("COMPILER_ERROR", "CHECK_MANUALLY"), tuple(_ANY)),
}
_BRACES = re.compile(r"\{([^{}]*)\}")
_MAX_GLOBS = 1000
_LEAST_LOSS = 0.001
"""The smallest gap below full marks that counts, as scores are compared to three decimals."""


@dataclass(frozen=True, slots=True)
class Rule:
    """The verdicts that a Kattis package expects of a submission's cases."""

    permitted: frozenset[str] = _ANY
    """The verdicts that a submission's cases may get."""
    required: frozenset[str] = _ANY
    """The verdicts of which at least one case must get one."""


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
    """What a package says about one submission: its verdict, score, language and main file."""

    expectation: Expectation
    is_in_time: bool
    """Whether the submission must run within the time limit, and so helps to derive it."""
    is_model: bool = False
    language: str = ""
    entry_point: str = ""
    score: ScoreRange | None = None


@dataclass(frozen=True, slots=True)
class ScoreScale:
    """The range of scores in a problem that has points."""

    max_score: float
    has_partial_cases: bool
    """Whether a case can pass with less than its full score."""


def usual_name(folder: str) -> str:
    """Return the standard name of a verdict folder, such as `wrong_answer` for `WA`."""
    name = re.sub("[- ]", "_", folder.lower())
    return next((usual for usual, others in _SPELLINGS.items() if name in others), name)


def tagged_rule(package: Package, path: str, files: Mapping[str, bytes]) -> Rule | None:
    """Return the rule in a submission's `@EXPECTED_RESULTS@` tag, which DOMjudge reads."""
    if not (tag := next(filter(None, map(_TAG.search, files.values())), None)):
        return None
    listed = tag[1].decode().strip()
    words = re.findall(r"\w+", listed.upper().replace("-", "_"))
    if not words or not _TAG_WORDS.keys() >= set(words):
        message = f"its expected results are ignored: {quoted(listed)} is not a list of verdicts"
        package.note(path, message, "Write a list such as WRONG-ANSWER, TIMELIMIT, RUN-ERROR.")
        return None
    verdicts = frozenset(verdict for word in words for verdict in _TAG_WORDS[word])
    return Rule(verdicts | {"AC"}, verdicts)


def claim_on(
    folder: str, name: str, settings: Settings, scale: ScoreScale | None, tagged: Rule | None = None
) -> Expected:
    """Return what its folder and `submissions.yaml` say of `submissions/<folder>/<name>`.

    `tagged` is the rule in the submission's own text, which replaces its folder's.
    """
    default, score = _FOLDERS.get(usual_name(folder), Rule()), None
    if scale and usual_name(folder) == "partially_accepted":
        default = Rule() if scale.has_partial_cases else _FOLDERS["rejected"]
        if _LEAST_LOSS < scale.max_score < inf:
            score = ScoreRange(0, round(scale.max_score - _LEAST_LOSS, 9))
    default = tagged or default
    sections = {
        glob: settings.section(glob) for glob in settings.nodes if _matches(glob, folder, name)
    }
    # A glob that is exactly the folder's name overrides its rule; any other glob adds a rule.
    rules = [_rule(sections[folder], default) if folder in sections else default]
    rules += [_rule(section, Rule()) for glob, section in sections.items() if glob != folder]
    permitted = _ANY.intersection(*(rule.permitted for rule in rules))
    groups = (outer.section(key) for outer in sections.values() for key in _group_keys(outer))
    required = [rule.required for rule in (*rules, *(_rule(group, Rule()) for group in groups))]

    def said(key: str) -> str:
        return next((part.text(key) for part in reversed(sections.values()) if key in part), "")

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
    """Yield each glob that the `{a,b}` alternatives in `glob` expand to."""
    pieces = _BRACES.split(glob)
    choices = [piece.split(",") if index % 2 else [piece] for index, piece in enumerate(pieces)]
    return map("".join, islice(product(*choices), _MAX_GLOBS))

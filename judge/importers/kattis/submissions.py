"""Read `submissions/`, and name each as a solution in the folder of its expected verdict."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import islice, product
from math import inf

from judge.importers.kattis import sources
from judge.importers.kattis.metadata import Metadata
from judge.importers.kattis.package import Package, Settings
from judge.model.diagnostic import InputError
from judge.model.limits import MB, format_bytes
from judge.model.source import Source, SourceFile
from judge.model.verdict import Expectation, ScoreRange
from judge.workspace.discovery.tree import Entry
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
_BRACES = re.compile(r"\{([^{}]*)\}")
_MAX_GLOBS = 1000
_LEAST_LOSS = 0.001
"""Expected scores are compared to three decimals."""
_MAX_BYTES = 128 * MB
_SETTINGS = "submissions/submissions.yaml"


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


@dataclass(frozen=True, slots=True)
class Submission:
    path: str
    """In the package."""
    name: str
    """Below `solutions/<id>/`."""
    files: Mapping[str, bytes]
    """By path below its name, which is empty if it is only a file."""
    main: str
    claim: Expected

    @property
    def by_name(self) -> dict[str, bytes]:
        return {self._name_of(path): data for path, data in self.files.items()}

    @property
    def source(self) -> Source:
        others = tuple(SourceFile(*it) for it in self.files.items() if it[0] != self.main)
        main = SourceFile(self._name_of(self.main), self.files[self.main])
        return Source(main, others, self.name if self.main else "")

    def _name_of(self, path: str) -> str:
        return f"{self.name}/{path}" if path else self.name


def read_submissions(
    package: Package, metadata: Metadata, scale: ScoreScale | None
) -> list[Submission]:
    settings = Settings.load(package, _SETTINGS)
    included = _included(package, metadata)
    found: dict[str, Submission] = {}
    room = _MAX_BYTES
    for folder, entry in _entries(package):
        claim = claim_on(folder.name, entry.name, settings, scale)
        try:
            submission = _read_submission(package, metadata, entry, claim, included)
        except InputError as error:
            if error.location:
                raise
            package.note(entry.path, f"left out: {error.message}", error.help)
            continue
        if (room := room - sum(map(len, submission.files.values()))) < 0:
            message = f"the submissions come to more than {format_bytes(_MAX_BYTES)}"
            raise InputError(message, package.place("submissions"))
        name = f"{_destination(folder.name, claim.expectation)}/{submission.name}"
        if name in found:
            package.note(entry.path, f"left out: {found[name].path} is imported by the same name")
            continue
        if claim.expectation is Expectation.ANY_VERDICT and not claim.score:
            package.note(entry.path, f"no verdict is expected of it, so it is imported as {name}")
        found[name] = replace(submission, name=name)
    return list(found.values())


def _entries(package: Package) -> Iterator[tuple[Entry, Entry]]:
    """Give each submission with its folder."""
    for folder in package.children("submissions"):
        if folder.is_folder and not folder.error:
            entries = package.children(folder.path)
            yield from ((folder, it) for it in entries if not sources.is_build_product(it))
        elif folder.path != _SETTINGS:
            cause = folder.error or "it is in no folder that names a verdict"
            package.note(folder.path, f"left out: {cause}")


def _included(package: Package, metadata: Metadata) -> dict[str, dict[str, bytes]]:
    """Read the files that the format adds to every submission, by language."""
    included = {}
    for entry in package.children("include"):
        help = "They are added to the package's submissions, but to no solution of your own."
        package.note("include", "included files are not supported", help)
        with package.reading(entry.path):
            included[entry.name] = sources.read_files(package, entry, metadata.constants)
    return included


def _read_submission(
    package: Package,
    metadata: Metadata,
    entry: Entry,
    claim: Expected,
    included: Mapping[str, dict[str, bytes]],
) -> Submission:
    """Its name is as yet that within its folder."""
    own = sources.read_files(package, entry, metadata.constants)
    language = sources.find_language(own, claim.language)
    files = own | included.get(language, included.get("default", {}))
    # A single file is its own entry point, unless the package brings a driver.
    sole = "" if entry.is_folder else entry.name
    program = sources.to_program(files, language, claim.entry_point, sole).judgeable()
    if not entry.is_folder and len(files) == 1:
        return Submission(entry.path, program.main, {"": files[sole]}, "", claim)
    # With the included files, `a.py` becomes a folder, whose name must differ from `a.cpp`'s.
    name = entry.name if entry.is_folder else entry.name.replace(".", "-")
    return Submission(entry.path, name, program.files, program.main, claim)


def _destination(folder: str, expectation: Expectation) -> str:
    """Keep the package's own folder below the judge's, where it says more."""
    ours = expectation.name.lower()
    return ours if usual_name(folder) == ours else f"{ours}/{folder}"

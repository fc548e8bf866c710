"""Read a Kattis package's submissions, and file each under the verdict expected of it."""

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
"""The smallest gap below full marks that counts, as scores are compared to three decimals."""
_MAX_BYTES = 128 * MB
_SETTINGS = "submissions/submissions.yaml"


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


def claim_on(folder: str, name: str, settings: Settings, scale: ScoreScale | None) -> Expected:
    """Return what its folder and `submissions.yaml` say of `submissions/<folder>/<name>`."""
    default, score = _FOLDERS.get(usual_name(folder), Rule()), None
    if scale and usual_name(folder) == "partially_accepted":
        default = Rule() if scale.has_partial_cases else _FOLDERS["rejected"]
        if _LEAST_LOSS < scale.max_score < inf:
            score = ScoreRange(0, round(scale.max_score - _LEAST_LOSS, 9))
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


@dataclass(frozen=True, slots=True)
class Submission:
    path: str
    """The submission's path in the package."""
    name: str
    """The solution's path in the workspace, below `solutions/<id>/`."""
    files: Mapping[str, bytes]
    """The content of each file, by path below `name`. A single file has the path ""."""
    main: str
    claim: Expected

    @property
    def by_name(self) -> dict[str, bytes]:
        return {self._name_of(path): data for path, data in self.files.items()}

    @property
    def source(self) -> Source:
        others = tuple(SourceFile(*file) for file in self.files.items() if file[0] != self.main)
        main = SourceFile(self._name_of(self.main), self.files[self.main])
        return Source(main, others, self.name if self.main else "")

    def _name_of(self, path: str) -> str:
        return f"{self.name}/{path}" if path else self.name


def read_submissions(
    package: Package, metadata: Metadata, scale: ScoreScale | None
) -> list[Submission]:
    settings = Settings.load(package, _SETTINGS)
    included = _included(package, metadata)
    by_name: dict[str, Submission] = {}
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
        if name in by_name:
            package.note(entry.path, f"left out: {by_name[name].path} is imported by the same name")
            continue
        if claim.expectation is Expectation.ANY_VERDICT and not claim.score:
            package.note(entry.path, f"no verdict is expected of it, so it is imported as {name}")
        by_name[name] = replace(submission, name=name)
    return list(by_name.values())


def _entries(package: Package) -> Iterator[tuple[Entry, Entry]]:
    """Yield the verdict folder and the entry of each submission."""
    for folder in package.children("submissions"):
        if folder.is_folder and not folder.error:
            yield from ((folder, entry) for entry in sources.programs_in(package, folder.path))
        elif folder.path != _SETTINGS:
            cause = folder.error or "it is in no folder that names a verdict"
            package.note(folder.path, f"left out: {cause}")


def _included(package: Package, metadata: Metadata) -> dict[str, dict[str, bytes]]:
    """Read the package's `include/` files, which are added to every submission, by language."""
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
    """Read one submission. Its `name` does not yet include the verdict folder."""
    submitted = sources.read_files(package, entry, metadata.constants)
    language = sources.find_language(submitted, claim.language)
    files = submitted | included.get(language, included.get("default", {}))
    # A single file is its own entry point, unless the package brings a driver.
    sole = "" if entry.is_folder else entry.name
    program = sources.to_program(files, language, claim.entry_point, sole).judgeable()
    if not entry.is_folder and len(files) == 1:
        return Submission(entry.path, program.main, {"": files[sole]}, "", claim)
    # With the included files, `a.py` becomes a folder, whose name must differ from `a.cpp`'s.
    name = entry.name if entry.is_folder else entry.name.replace(".", "-")
    return Submission(entry.path, name, program.files, program.main, claim)


def _destination(folder: str, expectation: Expectation) -> str:
    """Return a submission's workspace folder: its verdict, then `folder` if that differs."""
    ours = expectation.name.lower()
    return ours if usual_name(folder) == ours else f"{ours}/{folder}"

"""Read `data/`: the cases, their groups, and how the default validator's flags compare each."""

import math
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.importers.kattis.package.files import Package, UnsupportedError
from judge.importers.kattis.package.metadata import Metadata
from judge.importers.kattis.package.settings import Settings
from judge.model.diagnostic import InputError, did_you_mean, quoted
from judge.model.problem import Comparison
from judge.model.source import Source
from judge.model.suite import Case
from judge.workspace.discovery.tree import Entry

GROUPS = ("sample", "secret")
_FOR_VALIDATORS = ("invalid_", "valid_", "bad", "fuzz", "testing_tool_test")
_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_FLAG_KEYS = ("output_validator_args", "output_validator_flags")
_GROUP_KEYS = (
    *_FLAG_KEYS,
    *("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range", "scoring"),
    *("max_score", "score_aggregation", "require_pass", "args", "full_feedback", "description"),
    *("input_validator_flags", "input_validator_args", "input_visualizer_args", "hint"),
    *("static_validation_score", "static_validator_args", "output_visualizer_args"),
)
_PARTNERS = {".in": ".ans", ".ans": ".in"}
_LFS_POINTER = b"version https://git-lfs"

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_ABSOLUTE, _RELATIVE = "float_absolute_tolerance", "float_relative_tolerance"
_TOLERANCES = (_ABSOLUTE, _RELATIVE, "float_tolerance")


@dataclass(frozen=True, slots=True)
class Pair:
    """A case, with the group in which the package has it."""

    folder: str
    case: Case
    given: Path
    answer: Path


class Data:
    """Groups are named by their path below `data/`, which is itself the group with no name."""

    def __init__(self, package: Package, metadata: Metadata, checker: Source | None) -> None:
        self._package, self._metadata, self._checker = package, metadata, checker
        self._settings: dict[str, Settings] = {}
        self.pairs = tuple(self._pairs())
        if not self.pairs:
            message = "there is no pair of .in and .ans files in data/sample or data/secret"
            raise InputError(message, package.place())
        if all(pair.folder.partition("/")[0] == "sample" for pair in self.pairs):
            help = "If the package generates its cases, do that and import it again."
            package.note("", "data/secret has no cases, so only the samples are judged", help)

    def settings(self, group: str) -> Settings:
        """Return a group's own settings."""
        if group not in self._settings:
            paths = [posixpath.join("data", group, name) for name in _GROUP_FILES]
            self._settings[group] = self._load(next(filter(self._package.entry, paths), paths[0]))
        return self._settings[group]

    def nearest(self, group: str, *keys: str) -> Settings:
        """Return the settings from which a group takes one of the keys, if any has one."""
        while group and not any(key in self.settings(group) for key in keys):
            group = posixpath.dirname(group)
        return self.settings(group)

    def comparison(self, group: str) -> Comparison:
        return self._comparison(self.nearest(group, *_FLAG_KEYS))

    def _pairs(self) -> Iterator[Pair]:
        for top in self._package.children("data"):
            if top.name.startswith(_FOR_VALIDATORS):
                continue
            files = {entry.path: entry for entry in self._package.walk(top)}
            if top.name in GROUPS:
                yield from filter(None, (self._pair(entry, files) for entry in files.values()))
            elif any(path.endswith(".in") for path in files):
                self._package.note(top.path, "left out: it is not in data/sample or data/secret")

    def _pair(self, entry: Entry, files: Mapping[str, Entry]) -> Pair | None:
        package = self._package
        stem, suffix = posixpath.splitext(entry.path)
        # Without these cases, a wrong solution could pass.
        if entry.error and suffix in ("", ".in", ".ans"):
            raise InputError(entry.error, package.place(entry.path))
        if ".files/" in entry.path:
            message = "cases that give a solution files to read are not supported"
            raise UnsupportedError(message, package.place(entry.path))
        if (partner := _PARTNERS.get(suffix)) and stem + partner not in files:
            package.note(entry.path, f"left out: there is no {partner} file beside it")
            return None
        if suffix != ".in":
            return None
        given, answer = self._file(entry), self._file(files[stem + ".ans"])
        folder, name = posixpath.split(stem.removeprefix("data/"))
        shared = compare = self.comparison(folder)
        if f"{stem}.yaml" in files and _flag_key(own := self._load(f"{stem}.yaml")):
            compare = self._comparison(own)
        # A pair of files has no settings but its group's, so it may need a group to itself.
        group = folder if compare == shared else f"{folder}/{name}"
        return Pair(folder, Case(group, name, given, answer, compare), given, answer)

    def _file(self, entry: Entry) -> Path:
        if entry.error:
            raise InputError(entry.error, self._package.place(entry.path))
        self._package.used.add(entry.path)
        with open(entry.real, "rb") as file:
            if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
                message = "it is a Git LFS pointer, and not the data"
                raise InputError(message, self._package.place(entry.path), "Run `git lfs pull`.")
        return Path(entry.real)

    def _load(self, path: str) -> Settings:
        settings = Settings.load(self._package, path, self._metadata.constants)
        settings.note_unknown(_GROUP_KEYS)
        if settings.words("args"):
            message = "cases that give a solution command-line arguments are not supported"
            raise UnsupportedError(message, settings.place("args"))
        return settings

    def _comparison(self, settings: Settings) -> Comparison:
        problem, key = self._metadata.settings, _flag_key(settings)
        is_named = settings.is_section(key)
        own = settings.section(key).words("flags") if is_named else settings.words(key)
        flags = problem.words("validator_flags") + own
        if self._checker:
            return Comparison(checker=self._checker, checker_args=flags)
        try:
            return default_comparison(flags)
        except InputError as error:
            place = settings.place(key) if own else problem.place("validator_flags")
            raise InputError(error.message, place, error.help) from None


def _flag_key(settings: Settings) -> str:
    return next((key for key in _FLAG_KEYS if key in settings), "")


def default_comparison(flags: Sequence[str]) -> Comparison:
    """Raise an error for flags that the default validator would refuse. A later flag wins."""
    absolute = relative = None
    words = iter(flags)
    for flag in words:
        if flag in _TOLERANCES:
            tolerance = _tolerance(flag, next(words, ""))
            absolute = absolute if flag == _RELATIVE else tolerance
            relative = relative if flag == _ABSOLUTE else tolerance
        elif flag not in _SWITCHES:
            help = did_you_mean(flag, _SWITCHES + _TOLERANCES)
            raise InputError(f"the default validator has no flag {quoted(flag)}", help=help)
    compare = Comparison(
        ignore_case="case_sensitive" not in flags, exact_spacing="space_change_sensitive" in flags
    )
    if absolute is None and relative is None:
        # This pair has numbers compared as text, so that 1.0 does not match 1.00.
        return replace(compare, absolute_tolerance=0.0, relative_tolerance=0.0)
    compare = replace(compare, tolerate_integers=True)
    if absolute == relative:
        return replace(compare, tolerance=absolute)
    return replace(compare, absolute_tolerance=absolute, relative_tolerance=relative)


def _tolerance(flag: str, word: str) -> float:
    try:
        tolerance = float(word)
    except ValueError:
        tolerance = math.nan
    if not 0 <= tolerance < math.inf:
        raise InputError(
            f"{flag} must be followed by a number, 0 or more, and not by {quoted(word)}"
        )
    return tolerance

"""Read a Kattis package's `data/`: the cases, their groups, and the validators' arguments."""

import math
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.importers.kattis.metadata import Metadata
from judge.importers.kattis.package import Package, Settings
from judge.importers.kattis.validators import InputValidator
from judge.importers.packages.package import UnsupportedError
from judge.model.diagnostic import InputError, did_you_mean, quoted
from judge.model.problem import Comparison
from judge.model.source import Source
from judge.model.suite import Case
from judge.workspace.discovery.tree import Entry

GROUPS = ("sample", "secret")
_FOR_VALIDATORS = ("invalid_", "valid_", "bad", "fuzz", "testing_tool_test")
_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_FLAG_KEYS = ("output_validator_args", "output_validator_flags")
_INPUT_KEYS = ("input_validator_args", "input_validator_flags")
_GROUP_KEYS = (
    *_FLAG_KEYS,
    *_INPUT_KEYS,
    *("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range", "scoring"),
    *("max_score", "score_aggregation", "require_pass", "args", "full_feedback", "description"),
    *("input_visualizer_args", "hint"),
    *("static_validation_score", "static_validator_args", "output_visualizer_args"),
)
_PARTNERS = {".in": ".ans", ".ans": ".in"}
_BY_HAND = "Import a copy without them, and write those cases in YAML, with the key '{}'."

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_ABSOLUTE, _RELATIVE = "float_absolute_tolerance", "float_relative_tolerance"
_TOLERANCES = (_ABSOLUTE, _RELATIVE, "float_tolerance")


@dataclass(frozen=True, slots=True)
class Pair:
    """A case's `.in` file (`given`) and `.ans` file, from the package's group `folder`."""

    folder: str
    case: Case
    given: Path
    answer: Path | None
    """The `.ans` file, which only an interactive problem may lack."""
    validator_args: tuple[str, ...]


class Data:
    """A package's cases and group settings. A group is a path below `data/`; "" is the root."""

    def __init__(
        self,
        package: Package,
        metadata: Metadata,
        output_validator: Source | None,
        input_validator: InputValidator | None,
    ) -> None:
        self._package, self._metadata = package, metadata
        self._output_validator, self._input_validator = output_validator, input_validator
        self._settings: dict[str, Settings] = {}
        self.pairs = tuple(self._pairs())
        if not self.pairs:
            message = "there is no pair of .in and .ans files in data/sample or data/secret"
            raise InputError(message, package.place())
        if all(pair.folder.partition("/")[0] == "sample" for pair in self.pairs):
            help = "If the package generates its cases, do that and import it again."
            package.note("", "data/secret has no cases, so only the samples are judged", help)

    def settings(self, group: str) -> Settings:
        """Return the settings in a group's own YAML file, without inherited ones."""
        if group not in self._settings:
            paths = [posixpath.join("data", group, name) for name in _GROUP_FILES]
            self._settings[group] = self._load(next(filter(self._package.entry, paths), paths[0]))
        return self._settings[group]

    def nearest(self, group: str, *keys: str) -> Settings:
        """Return the settings of the nearest group, this or an ancestor, with one of `keys`."""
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
        # An unreadable case is an error: if it were skipped, a wrong solution could pass.
        if entry.error and suffix in ("", ".in", ".ans"):
            raise InputError(entry.error, package.place(entry.path))
        if ".files/" in entry.path:
            message = "the import cannot convert cases that give a solution files to read"
            raise UnsupportedError(message, package.place(entry.path), _BY_HAND.format("files"))
        stands_alone = suffix == ".in" and self._metadata.is_interactive
        if (partner := _PARTNERS.get(suffix)) and stem + partner not in files and not stands_alone:
            package.note(entry.path, f"left out: there is no {partner} file beside it")
            return None
        if suffix != ".in":
            return None
        given = package.data_file(entry)
        answer = package.data_file(files[f"{stem}.ans"]) if f"{stem}.ans" in files else None
        folder, name = posixpath.split(stem.removeprefix("data/"))
        shared = self.comparison(folder), self._validator_args(self.nearest(folder, *_INPUT_KEYS))
        compare, arguments = shared
        if f"{stem}.yaml" in files:
            overrides = self._load(f"{stem}.yaml")
            compare = self._comparison(overrides) if _key_in(overrides, _FLAG_KEYS) else compare
            if _key_in(overrides, _INPUT_KEYS):
                arguments = self._validator_args(overrides)
        # In a workspace only groups have settings, so a case with its own needs its own group.
        group = folder if (compare, arguments) == shared else f"{folder}/{name}"
        case = Case(group, name, given, answer or "", compare)
        return Pair(folder, case, given, answer, arguments)

    def _load(self, path: str) -> Settings:
        settings = Settings.load(self._package, path, self._metadata.constants)
        settings.note_unknown(_GROUP_KEYS)
        if settings.words("args"):
            message = "the import cannot convert cases that give a solution command-line arguments"
            raise UnsupportedError(message, settings.place("args"), _BY_HAND.format("argv"))
        return settings

    def _comparison(self, settings: Settings) -> Comparison:
        problem, key = self._metadata.settings, _key_in(settings, _FLAG_KEYS)
        is_named = settings.is_section(key)
        group_flags = settings.section(key).words("flags") if is_named else settings.words(key)
        flags = problem.words("validator_flags") + group_flags
        if self._metadata.is_interactive:
            return Comparison(checker_args=flags)
        if self._output_validator:
            return Comparison(checker=self._output_validator, checker_args=flags)
        try:
            return default_comparison(flags)
        except InputError as error:
            place = settings.place(key) if group_flags else problem.place("validator_flags")
            raise InputError(error.message, place, error.help) from None

    def _validator_args(self, settings: Settings) -> tuple[str, ...]:
        if not self._input_validator:
            return ()
        if not settings.is_section(key := _key_in(settings, _INPUT_KEYS)):
            return settings.words(key)
        named, validator = settings.section(key), self._input_validator.name
        names = validator, posixpath.splitext(validator)[0]
        if "flags" in named:
            return named.words("flags") if named.text("name", validator) in names else ()
        return named.words(_key_in(named, names))


def _key_in(settings: Settings, keys: Sequence[str]) -> str:
    return next((key for key in keys if key in settings), "")


def default_comparison(flags: Sequence[str]) -> Comparison:
    """Convert flags of Kattis's default output validator. Raise InputError for a bad flag."""
    absolute = relative = None  # Of repeated flags, the last wins.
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
        # Two zero tolerances make numbers compare as text, so that 1.0 does not match 1.00.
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
        message = f"{flag} must be followed by a number, 0 or more, and not by {quoted(word)}"
        raise InputError(message)
    return tolerance

"""Read a Kattis package's `problem.yaml`, in any version of the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from judge.files.reading import MAX_SOURCE_BYTES
from judge.importers.kattis.package import Package, Settings
from judge.importers.kattis.unused import KEYS_HELP
from judge.importers.packages.package import UnsupportedError
from judge.languages.catalogue import Catalogue
from judge.model.diagnostic import InputError, quoted
from judge.model.limits import MB, TOOL_LIMITS, Limits, format_seconds
from judge.model.problem import PROGRAM_LIMITS
from judge.workspace.spec.limits import MAX_BYTES, MAX_SECONDS
from judge.workspace.spec.programs import MAX_PASSES
from judge.workspace.yaml.fields import read_amount
from judge.workspace.yaml.nodes import Node

_LEGACY = ("legacy", "legacy-icpc")
_CURRENT = ("2023-07-draft", "2023-07", "2025-09-draft", "2025-09", "draft")
_KINDS = ("pass-fail", "scoring", "default", "custom", "score", "interactive", "multi-pass")
_KEYS = (
    *("problem_format_version", "type", "name", "uuid", "version", "author", "credits", "source"),
    *("source_url", "license", "rights_owner", "embargo_until", "limits", "validation", "grading"),
    *("validator_flags", "scoring", "keywords", "languages", "allow_file_writing", "constants"),
)
_LIMIT_KEYS = (
    *("time_limit", "time_multiplier", "time_multipliers", "time_resolution", "time_safety_margin"),
    *("memory", "output", "validation_passes", "validation_time", "validation_memory"),
    "validation_output",
)
_FIXED_LIMITS = {
    "code": (MAX_SOURCE_BYTES // 1024, "KiB"),
    "compilation_time": (TOOL_LIMITS.time, "s"),
    "compilation_memory": (TOOL_LIMITS.memory // MB, "MiB"),
}
_DOMJUDGE = "domjudge-problem.ini"


@dataclass(frozen=True, slots=True)
class Metadata:
    settings: Settings
    is_legacy: bool
    kinds: frozenset[str]
    """The words under the `type` and `validation` keys, such as `interactive` or `scoring`."""
    title: str
    credit: str
    constants: Mapping[str, str]
    time_limit: float | None
    time_multiplier: float
    time_resolution: float
    memory: int | None
    output: int | None
    allows_writing: bool
    passes: int
    program_limits: Limits
    catalogue: Catalogue
    """The languages of the workspace that the package is imported into."""

    @property
    def is_interactive(self) -> bool:
        return "interactive" in self.kinds


def read_metadata(package: Package, catalogue: Catalogue) -> Metadata:
    settings = Settings.load(package, "problem.yaml")
    version = settings.text("problem_format_version", "legacy")
    if version not in _LEGACY + _CURRENT:
        raise UnsupportedError(
            f"version {quoted(version)} of the format is not supported",
            settings.place("problem_format_version"),
            f"The versions are {', '.join(_LEGACY + _CURRENT)}.",
        )
    kinds, limits = _kinds(settings), settings.section("limits")
    settings.note_unknown(_KEYS)
    limits.note_unknown((*_LIMIT_KEYS, *_FIXED_LIMITS))
    settings.text("uuid")  # Mark it as read: a warning on every package would be noise.
    _note_languages(settings)
    _note_fixed_limits(limits)
    _note_domjudge_keys(package)
    multiplier = limits.read("time_multiplier", _read_positive, 5.0 if version in _LEGACY else 2.0)
    return Metadata(
        settings,
        version in _LEGACY,
        kinds,
        _title(settings) or _domjudge_setting(package, "name"),
        _credit(settings),
        _constants(settings.section("constants")),
        _time_limit(package, limits),
        limits.section("time_multipliers").read("ac_to_time_limit", _read_positive, multiplier),
        limits.read("time_resolution", _read_seconds, 1.0),
        limits.read("memory", _read_bytes, None),
        limits.read("output", _read_bytes, None),
        settings.text("allow_file_writing").lower() == "true",
        limits.read("validation_passes", _read_passes, 2) if "multi-pass" in kinds else 1,
        Limits(
            limits.read("validation_time", _read_seconds, PROGRAM_LIMITS.time),
            limits.read("validation_memory", _read_bytes, PROGRAM_LIMITS.memory),
            limits.read("validation_output", _read_bytes, PROGRAM_LIMITS.output),
        ),
        catalogue,
    )


def _kinds(settings: Settings) -> frozenset[str]:
    keys = {word: key for key in ("validation", "type") for word in settings.words(key)}
    for word, key in keys.items():
        if word == "submit-answer":
            raise UnsupportedError(f"{word} problems are not supported", settings.place(key))
        if word not in _KINDS:
            raise InputError(f"{key} has the unknown value {quoted(word)}", settings.place(key))
    return frozenset(keys)


def _note_languages(settings: Settings) -> None:
    if (allowed := settings.words("languages")) and "all" not in allowed:
        message = f"languages is ignored: solutions need not be in {', '.join(allowed)}"
        settings.note("languages", message, "A problem takes solutions in every language.")


def _note_fixed_limits(limits: Settings) -> None:
    for key, (fixed, unit) in _FIXED_LIMITS.items():
        if limits.read(key, read_amount, fixed) != fixed:
            message = f"{key} is ignored: the judge's limit is {fixed:,g} {unit}"
            limits.note(key, message, "No spec can change this limit.")


def _note_domjudge_keys(package: Package) -> None:
    keys = re.findall(r"^[ \t]*([\w-]+)[ \t]*=", package.text(_DOMJUDGE), re.MULTILINE)
    if ignored := [key for key in keys if key not in ("name", "timelimit")]:
        package.note(_DOMJUDGE, f"ignored: {', '.join(ignored)}", KEYS_HELP)


def _title(settings: Settings) -> str:
    if not settings.is_section("name"):
        return settings.text("name")
    names = settings.section("name")
    return next(filter(None, map(names.text, ("en", *names.nodes))), "")


def _credit(settings: Settings) -> str:
    """Return the attribution line: the source, the authors, the rights owner and the licence."""
    credits = settings.section("credits") if settings.is_section("credits") else settings
    keys = (key for key in ("authors", "credits", "author") if key in credits)
    parts = (
        ("{}", settings, "source"),
        ("by {}", credits, next(keys, "")),
        ("owned by {}", settings, "rights_owner"),
        ("licence: {}", settings, "license"),
    )
    named = ((form, within.read(key, _read_names, "")) for form, within, key in parts)
    return "; ".join(form.format(text) for form, text in named if text)


def _read_names(node: Node, key: str) -> str:
    return ", ".join(_names(node))


def _names(node: Node) -> list[str]:
    """Return the names in a node: a string, a mapping with a `name` key, or a list of those."""
    if type(node.value) is list:
        return [name for item in node.value for name in _names(item)]
    if type(node.value) is dict:
        return _names(node.value["name"]) if "name" in node.value else []
    return [] if node.is_null else [node.value.strip()]


def _constants(section: Settings) -> dict[str, str]:
    constants: dict[str, str] = {}
    for name in section.nodes:
        variants = section.section(name) if section.is_section(name) else None
        value = variants.text("value") if variants else section.text(name)
        constants |= {name: value, f"{name}.value": value}
        if variants:
            constants |= {f"{name}.{variant}": variants.text(variant) for variant in variants.nodes}
    return constants


def _domjudge_setting(package: Package, key: str) -> str:
    match = re.search(rf"^[ \t]*{key}[ \t]*=(.*)", package.text(_DOMJUDGE), re.MULTILINE)
    return match[1].strip().strip("'\"") if match else ""


def _time_limit(package: Package, limits: Settings) -> float | None:
    """Return the first time limit that the package states, and warn of any that disagrees."""
    seconds, source = limits.read("time_limit", _read_seconds, None), limits.path
    texts = {
        ".timelimit": package.text(".timelimit").strip(),
        _DOMJUDGE: _domjudge_setting(package, "timelimit"),
    }
    for path in filter(texts.get, texts):
        try:
            stated = _read_seconds(Node(texts[path], 1), "the time limit")
        except InputError as error:
            if seconds is None:
                raise error.at(package.place(path).path) from None
            stated = None
        if seconds is None:
            seconds, source = stated, path
        elif stated != seconds:
            cause = f"{source} gives {format_seconds(seconds)}"
            message = f"its time limit, {quoted(texts[path])}, is ignored: {cause}"
            package.note(path, message, "To use another, set limits.time in the problem's spec.")
    return seconds


def _read_positive(node: Node, key: str, low: float = 0.001, high: float = 1000) -> float:
    if not low <= (amount := read_amount(node, key)) <= high:
        raise InputError(f"{key} must be from {low:,} to {high:,}", node.line)
    return amount


def _read_passes(node: Node, key: str) -> int:
    return int(_read_positive(node, key, 1, MAX_PASSES))


def _read_seconds(node: Node, key: str) -> float:
    return _read_positive(node, key, high=MAX_SECONDS)


def _read_bytes(node: Node, key: str) -> int:
    return round(_read_positive(node, key, high=MAX_BYTES // MB) * MB)

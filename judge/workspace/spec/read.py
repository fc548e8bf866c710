"""Read the text of `problems/<id>.yaml`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.kinds import Stdio
from judge.model.limits import Limits
from judge.model.problem import Comparison, Group, Isolation, ProblemSpec
from judge.model.settings import DEFAULT_SETTINGS, BuildSettings
from judge.model.types import INT
from judge.model.verdict import StatedExpectation
from judge.workspace.kinds import tests
from judge.workspace.kinds.format import FindProgram, case_keys
from judge.workspace.kinds.registry import KIND_READERS, read_kind
from judge.workspace.kinds.signature import SIGNATURE_KEYS
from judge.workspace.kinds.stdio import COMMAND_KEYS
from judge.workspace.spec import comparison, groups, limits, solutions
from judge.workspace.spec.builds import BuildFiles, BuildKeys, build_settings
from judge.workspace.spec.comparison import Overrides, override, read_overrides
from judge.workspace.spec.constraints import read_constraints
from judge.workspace.spec.groups import GroupReader, read_answers
from judge.workspace.spec.limits import read_limits
from judge.workspace.spec.programs import PROGRAM_KEYS, read_program_key
from judge.workspace.spec.settings import SETTING_KEYS, with_settings
from judge.workspace.yaml.fields import Mention, read_fields, read_mapping, read_mention, read_text
from judge.workspace.yaml.nodes import Node, parse
from judge.workspace.yaml.values import read_value

FORMAT = 1

_PROSE = ("title", "source", "task_id", "statement")
_SECTIONS = (
    *KIND_READERS,
    "constraints",
    "limits",
    "compare",
    "answers",
    "isolation",
    "reference",
    "entry",
    "libraries",
    "groups",
    "expectations",
    *PROGRAM_KEYS,
    *SETTING_KEYS,
)
_PLACES = {
    "in a case": case_keys("input", "args", "calls", "expected", "raises", *COMMAND_KEYS),
    "in a group, under 'groups'": groups.KEYS,
    "under 'function'": ("name", *SIGNATURE_KEYS),
    "under 'interface'": ("constructor", "functions"),
    "under 'function' or 'interface'": ("class",),
    "under 'tests'": tests.KEYS,
    "under 'limits'": limits.KEYS,
    "under 'compare'": comparison.KEYS,
    **{f"under '{language}'": keys for language, keys in SETTING_KEYS.items()},
    "under a language, such as 'cpp'": SETTING_KEYS["cpp"],
}
_MISPLACED_HELP = {key: f"it belongs {place}" for place, keys in _PLACES.items() for key in keys}


@dataclass(frozen=True, slots=True)
class Spec:
    """A parsed spec file: the problem, and the settings that are needed only while loading it."""

    problem: ProblemSpec
    is_kind_known: bool
    reference: Mention | None = None
    libraries: Mapping[Mention, tuple[Mention, ...]] = field(default_factory=dict)
    """Maps a glob of solution names to the library modules that those solutions may import."""
    groups: Mapping[Mention, Overrides] = field(default_factory=dict)
    required_groups: tuple[Mention, ...] = ()
    expectations: Mapping[Mention, StatedExpectation] = field(default_factory=dict)
    """Maps a glob of solution names to the verdict and score that they should get."""
    lines: Mapping[str, int] = field(default_factory=dict)
    """The line number of each top-level key of the spec."""
    entry: solutions.EntryFiles = field(default_factory=dict)
    builds: Mapping[str, BuildKeys] = field(default_factory=dict)
    """Each language's `flags`, `include` and `grader`. `with_builds` puts them in the problem."""

    def with_builds(
        self,
        files: BuildFiles,
        diagnostics: Diagnostics,
        of_workspace: Iterable[BuildSettings] = (),
    ) -> "Spec":
        """Return this spec with the files that `builds` names read into the problem's settings."""
        problem = self.problem
        builds = build_settings(problem.id, self.builds, files, diagnostics, of_workspace)
        settings = replace(problem.settings, builds=builds)
        return replace(self, problem=replace(problem, settings=settings))

    def comparison(self, group: str) -> Comparison:
        """Return the spec's comparison with each group's keys applied, the outermost first."""
        compare = self.problem.compare
        for mention in sorted(self.groups, key=lambda named: len(named.name)):
            if self.groups[mention] and Group(mention.name).holds(group):
                compare = override(compare, self.groups[mention])
        return compare


def read_spec(
    problem_id: str, text: str, find_program: FindProgram, diagnostics: Diagnostics
) -> Spec:
    return read_spec_node(problem_id, parse(text, diagnostics), find_program, diagnostics)


def read_spec_node(
    problem_id: str, root: Node, find_program: FindProgram, diagnostics: Diagnostics
) -> Spec:
    """Return as much of the spec as is valid, and report the errors of the rest."""
    if version := read_mapping(root, "the spec").get("format"):
        _check_format(version)
    known = ("format", *_PROSE, *_SECTIONS)
    fields = read_fields(root, "the spec", known, diagnostics, help_for=_MISPLACED_HELP)
    kind = read_kind(fields, find_program, diagnostics)
    problem: dict[str, Any] = {"kind": kind or Stdio()}
    spec: dict[str, Any] = {"lines": {key: node.key.line for key, node in fields.items()}}
    for key, node in fields.items():
        if node.is_null:
            continue
        with diagnostics:
            if key in _PROSE:
                problem[key] = read_text(node, key)
            elif key == "constraints" and kind:
                problem[key] = read_constraints(node, kind.params, diagnostics)
            elif key == "constraints" and not diagnostics.errors and node.value:
                help = "for a stdin/stdout problem, write a validate hook"
                raise InputError("constraints need a function's parameters", node.key.line, help)
            elif key == "limits":
                problem[key] = read_limits(node, diagnostics, Limits(), key)
            elif key == "compare":
                overrides = read_overrides(node, find_program, diagnostics)
                problem[key] = override(Comparison(), overrides)
            elif key == "answers":
                problem[key] = read_answers(node)
            elif key == "isolation":
                problem[key] = read_isolation(node)
            elif key == "reference":
                spec[key] = read_mention(node, key)
            elif key == "entry":
                spec[key] = solutions.read_entry(node)
            elif key == "libraries":
                spec[key] = solutions.read_libraries(node)
            elif key == "groups":
                (reader := GroupReader(find_program, diagnostics)).read(node)
                problem[key], spec[key] = tuple(reader.groups), reader.overrides
                spec["required_groups"] = tuple(reader.required)
            elif key == "expectations":
                spec[key] = solutions.read_expectations(node, diagnostics)
            elif key in SETTING_KEYS:
                settings = problem.get("settings", DEFAULT_SETTINGS)
                problem["settings"], build = with_settings(settings, key, node, diagnostics)
                if build != BuildKeys():
                    spec.setdefault("builds", {})[key] = build
            elif key in PROGRAM_KEYS:
                problem[key] = read_program_key(key, node, find_program, diagnostics)
    # A spec with errors may have lost the key that states its kind.
    is_kind_known = kind is not None or not diagnostics.errors
    return Spec(ProblemSpec(problem_id, **problem), is_kind_known, **spec)


def _check_format(node: Node) -> None:
    version = read_value(node, INT, "format")
    if version > FORMAT:
        message = f"the spec is in format {version}, and this judge reads only format {FORMAT}"
        raise InputError(message, node.line, "install a newer judge")
    if version < 1:
        raise InputError(f"there is no format {version}", node.line, f"write 'format: {FORMAT}'")


def read_isolation(node: Node) -> Isolation:
    if (text := read_text(node, "isolation")) not in tuple(Isolation):
        help = "'case' gives each case a process, and 'solution' runs many cases in one"
        raise InputError(f"isolation must be case or solution, not {quoted(text)}", node.line, help)
    return Isolation(text)

"""A problem as its spec describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Literal

from judge.model.constraints import Constraint
from judge.model.diagnostic import InputError, Location
from judge.model.fingerprint import IN_FINGERPRINT_IF_SET, NOT_IN_FINGERPRINT
from judge.model.generator_line import GeneratorLine
from judge.model.kinds import Called, Interactive, Kind, Stdio, Tests
from judge.model.limits import MB, Limits
from judge.model.settings import DEFAULT_SETTINGS, LanguageSettings, Variant
from judge.model.source import LanguageKey, Source

DEFAULT_TOLERANCE = 1e-9
PROGRAM_LIMITS = Limits(time=60, memory=2048 * MB, output=16 * MB)
SAMPLE_GROUPS = ("sample", "samples", "example", "examples")
"""The top-level groups whose visible cases an exported package shows to contestants."""


@dataclass(frozen=True, slots=True)
class Comparison:
    """How an answer is compared with the expected one: the keys of `compare`."""

    tolerance: float | None = None
    """The absolute or relative error allowed. None means `DEFAULT_TOLERANCE`, or 0 for `any`."""
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    """If `absolute_tolerance` or `relative_tolerance` is set, `tolerance` is ignored."""
    unordered: bool | Literal["all"] = False
    """Whether order is ignored: True for the outermost array only, "all" at every depth."""
    truthiness: bool = False
    """Whether to compare only the truth values of the two answers."""
    ignore_case: bool = False
    exact_spacing: bool = False
    tolerate_integers: bool = False
    """Whether the tolerance also covers expected integer tokens, and integers of type `any`."""
    checker: Source | None = None
    """A confined program that replaces the comparator, named by its path below `problems/`."""
    checker_args: tuple[str, ...] = ()
    lines: bool | Literal["stripped"] = False
    """Whether line breaks must match. Trailing spaces and final blank lines are still ignored.

    With "stripped", first blank lines are too, and only a line of numbers may differ inside.
    """
    compare_first: bool = False
    """Whether to run the comparator first, and the checker only on answers that it rejects."""
    contains: bool = field(default=False, metadata=IN_FINGERPRINT_IF_SET)
    """Whether the expected tokens need only stand together somewhere in the output."""
    strict_zeros: bool = field(default=False, metadata=IN_FINGERPRINT_IF_SET)
    """Whether a token with a leading zero, such as `007`, is text and not a number."""
    tuples_as_lists: bool | Literal["all"] = field(default=False, metadata=IN_FINGERPRINT_IF_SET)
    """Whether a tuple counts as a list: True for the whole answer only, "all" at every depth."""
    unwrap: bool = field(default=False, metadata=IN_FINGERPRINT_IF_SET)
    """Whether an expected list of one item is also matched by that item alone."""


class Answers(StrEnum):
    """Where the expected answers come from: the values of `answers`."""

    CASES = "cases"
    REFERENCE = "reference"
    """The reference solution computes any answer that a case leaves out."""


class Isolation(StrEnum):
    """Whether each case or each solution gets its own process: the values of `isolation`."""

    CASE = "case"
    SOLUTION = "solution"


class ProgramProtocol(StrEnum):
    """The convention by which a problem's own programs, such as its checker, are run and reply."""

    KATTIS = "kattis"
    TESTLIB = "testlib"


class Aggregate(StrEnum):
    """How a group's points come from the scores of its cases, and of the groups inside it."""

    ALL = "all"
    MIN = "min"
    SUM = "sum"
    MAX = "max"
    MEAN = "mean"

    @property
    def needs_every_case(self) -> bool:
        return self in (Aggregate.ALL, Aggregate.MIN)


class OnReject(StrEnum):
    """Whether the rest of a group counts after a part of it has failed."""

    CONTINUE = "continue"
    BREAK = "break"


class Acceptance(StrEnum):
    """How many of a group's parts must pass for it to pass."""

    ALL = "all"
    ANY = "any"
    ALWAYS = "always"


@dataclass(frozen=True, slots=True)
class Group:
    """Settings for the cases of a group and of the groups nested in it."""

    name: str
    points: float | None = None
    hidden: bool = False
    answers: Answers | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    # Scores are computed from the results, so the scoring rules cannot change a result.
    aggregate: Aggregate = field(default=Aggregate.ALL, metadata=NOT_IN_FINGERPRINT)
    on_reject: OnReject = field(default=OnReject.CONTINUE, metadata=NOT_IN_FINGERPRINT)
    accept: Acceptance = field(default=Acceptance.ALL, metadata=NOT_IN_FINGERPRINT)
    requires: tuple[str, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)
    validator_args: tuple[str, ...] | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    generate: tuple[GeneratorLine, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)

    @property
    def is_scoring(self) -> bool:
        """Whether the group is scored on its own, not just as part of the enclosing group."""
        rules = self.aggregate, self.on_reject, self.accept
        defaults = Aggregate.ALL, OnReject.CONTINUE, Acceptance.ALL
        return self.points is not None or rules != defaults

    def holds(self, case_group: str) -> bool:
        return case_group == self.name or case_group.startswith(self.name + "/")


@dataclass(frozen=True, slots=True)
class Hooks:
    """The author's trusted code: `problems/<id>.py`, with `problems/_*.py` as its companions."""

    source: Source
    names: frozenset[str]
    """The hooks that the file defines, out of `check`, `validate` and `generate`."""


@dataclass(frozen=True, slots=True)
class ProblemSpec:
    id: str
    kind: Kind = field(default_factory=Stdio)
    title: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    source: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    statement: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    task_id: str = field(default="", kw_only=True, metadata=NOT_IN_FINGERPRINT)
    """The problem's name in the data set that it comes from, if that is not its `source`."""
    constraints: Mapping[str, Constraint] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    compare: Comparison = field(default_factory=Comparison)
    groups: tuple[Group, ...] = ()
    hooks: Hooks | None = None
    settings: LanguageSettings = DEFAULT_SETTINGS
    answers: Answers = field(default=Answers.CASES, metadata=NOT_IN_FINGERPRINT)
    """Where expected answers come from. Fingerprints cover the answers, so not this setting."""
    isolation: Isolation = Isolation.CASE
    protocol: ProgramProtocol = ProgramProtocol.KATTIS
    passes: int = 1
    """The most runs of a solution for one case."""
    full_score: float | None = None
    """The points that the checker gives a perfect answer, if not the case's own points."""
    program_limits: Limits = PROGRAM_LIMITS
    """The limits for each run of a checker, an interactor, a validator or a generator."""
    validator: Source | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    validator_args: tuple[str, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)
    path: str = field(default="", compare=False, repr=False, metadata=NOT_IN_FINGERPRINT)
    """The spec's path from the workspace's root, used only in messages."""
    denied_paths: frozenset[Path] = field(default=frozenset(), metadata=NOT_IN_FINGERPRINT)
    """Paths that solutions may not read, for a pool that started before this problem was known."""

    def error(self, message: str, help: str) -> InputError:
        """Return an InputError located in the spec's file, for the problem's author to fix."""
        return InputError(message, Location(self.path), help)

    @property
    def why_not_shared(self) -> str:
        """Why the cases cannot share one process, or an empty string if they can."""
        if isinstance(self.kind, Tests):
            return "a file's tests already run in one session"
        if isinstance(self.kind, Interactive):
            return "each case is a conversation with the interactor"
        if self.passes > 1:
            return "a pass must not know what an earlier pass read"
        return "each case has a working folder of its own" if self.limits.disk else ""

    def isolation_for(self, language: LanguageKey) -> Isolation:
        """Return the isolation that a solution gets. Only Python can start a program afresh."""
        can_share = isinstance(self.kind, Called) or language == "python"
        return self.isolation if can_share else Isolation.CASE

    def in_variant(self, variant: Variant) -> "ProblemSpec":
        return replace(self, settings=replace(self.settings, variant=variant))

    def has_hook(self, name: str) -> bool:
        return self.hooks is not None and name in self.hooks.names

    @property
    def has_validator(self) -> bool:
        """Whether a program or a hook says which inputs are valid."""
        return self.validator is not None or self.has_hook("validate")

    def answers_in(self, group: str) -> Answers:
        """Return where a group's answers come from. The innermost group's setting wins."""
        stated = {
            outer.name: outer.answers
            for outer in self.groups
            if outer.answers and outer.holds(group)
        }
        return stated[max(stated, key=len)] if stated else self.answers

    def validator_args_in(self, group: str) -> tuple[str, ...]:
        """Return the validator's arguments for a group. The innermost group's setting wins."""
        stated = {
            outer.name: outer.validator_args
            for outer in self.groups
            if outer.validator_args is not None and outer.holds(group)
        }
        return stated[max(stated, key=len)] if stated else self.validator_args

    def hides(self, group: str) -> bool:
        return any(outer.hidden and outer.holds(group) for outer in self.groups)

"""A problem as its spec describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Literal

from judge.model.constraints import Constraint
from judge.model.diagnostic import InputError, Location
from judge.model.fingerprint import NOT_IN_FINGERPRINT
from judge.model.generator_line import GeneratorLine
from judge.model.kinds import Called, Kind, Stdio
from judge.model.limits import MB, Limits
from judge.model.settings import DEFAULT_SETTINGS, LanguageSettings, Variant
from judge.model.source import Source

DEFAULT_TOLERANCE = 1e-9
PROGRAM_LIMITS = Limits(time=60, memory=2048 * MB, output=16 * MB)


@dataclass(frozen=True, slots=True)
class Comparison:
    """How an answer is compared with the expected one: the keys of `compare`."""

    tolerance: float | None = None
    """Absolute or relative. None means `DEFAULT_TOLERANCE`, or exactly for the type `any`."""
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    """Where either of these two is given, they replace `tolerance`."""
    unordered: bool | Literal["all"] = False
    """True is for the outermost array alone."""
    truthiness: bool = False
    """Only whether the two values are true is compared."""
    ignore_case: bool = False
    exact_spacing: bool = False
    tolerate_integers: bool = False
    """The tolerance applies to expected integer tokens, and between two integers of type `any`."""
    checker: Source | None = None
    """A confined program that decides instead. Its name is its path below `problems/`."""
    checker_args: tuple[str, ...] = ()
    lines: bool = False
    """Line breaks must match, but not the spaces that end lines, nor blank lines at the end."""
    compare_first: bool = False
    """The checker is asked only about an answer that the comparator rejects."""


class Answers(StrEnum):
    """Where the expected answers come from: the values of `answers`."""

    CASES = "cases"
    REFERENCE = "reference"
    """A case may leave its answer out."""


class Isolation(StrEnum):
    """What gets a process of its own: the values of `isolation`."""

    CASE = "case"
    SOLUTION = "solution"


class ProgramProtocol(StrEnum):
    """How a problem's own programs are called, and how they answer."""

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
    aggregate: Aggregate = field(default=Aggregate.ALL, metadata=NOT_IN_FINGERPRINT)
    on_reject: OnReject = field(default=OnReject.CONTINUE, metadata=NOT_IN_FINGERPRINT)
    accept: Acceptance = field(default=Acceptance.ALL, metadata=NOT_IN_FINGERPRINT)
    requires: tuple[str, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)
    """Scores are worked out from the results, so these four cannot change one."""
    validator_args: tuple[str, ...] | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    generate: tuple[GeneratorLine, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)

    @property
    def is_scoring(self) -> bool:
        """Whether it has a score of its own, and is not only a part of the group around it."""
        rules = self.aggregate, self.on_reject, self.accept
        return self.points is not None or rules != (
            Aggregate.ALL,
            OnReject.CONTINUE,
            Acceptance.ALL,
        )

    def holds(self, case_group: str) -> bool:
        return case_group == self.name or case_group.startswith(self.name + "/")


@dataclass(frozen=True, slots=True)
class Hooks:
    """The author's trusted code: `problems/<id>.py`, with `problems/_*.py` as its companions."""

    source: Source
    names: frozenset[str]
    """Which of `check`, `validate` and `generate` it defines."""


@dataclass(frozen=True, slots=True)
class ProblemSpec:
    id: str
    kind: Kind = field(default_factory=Stdio)
    title: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    source: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    statement: str = field(default="", metadata=NOT_IN_FINGERPRINT)
    constraints: Mapping[str, Constraint] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    compare: Comparison = field(default_factory=Comparison)
    groups: tuple[Group, ...] = ()
    hooks: Hooks | None = None
    settings: LanguageSettings = DEFAULT_SETTINGS
    answers: Answers = field(default=Answers.CASES, metadata=NOT_IN_FINGERPRINT)
    """It counts in fingerprints through the cases' answers."""
    isolation: Isolation = Isolation.CASE
    protocol: ProgramProtocol = ProgramProtocol.KATTIS
    passes: int = 1
    """The most runs of a solution for one case."""
    full_score: float | None = None
    """The points that the checker gives a perfect answer, if they are not the case's own."""
    program_limits: Limits = PROGRAM_LIMITS
    """For each run of a checker, an interactor, a validator or a generator."""
    validator: Source | None = field(default=None, metadata=NOT_IN_FINGERPRINT)
    validator_args: tuple[str, ...] = field(default=(), metadata=NOT_IN_FINGERPRINT)
    path: str = field(default="", compare=False, repr=False, metadata=NOT_IN_FINGERPRINT)
    """The spec's file, from the workspace's root. It is only for messages."""
    denied_paths: frozenset[Path] = field(default=frozenset(), metadata=NOT_IN_FINGERPRINT)
    """What its solutions may not read, for a pool that was made before the problem was known."""

    def error(self, message: str, help: str) -> InputError:
        """Return an error that the author mends in the spec, or with a hook."""
        return InputError(message, Location(self.path), help)

    @property
    def why_not_shared(self) -> str:
        """Why each case needs a process of its own, if it does."""
        if not isinstance(self.kind, Called):
            return "a program reads one input and ends"
        return "each case has a working folder of its own" if self.limits.disk else ""

    def in_variant(self, variant: Variant) -> "ProblemSpec":
        return replace(self, settings=replace(self.settings, variant=variant))

    def has_hook(self, name: str) -> bool:
        return self.hooks is not None and name in self.hooks.names

    @property
    def has_validator(self) -> bool:
        """Whether a program or a hook says which inputs are valid."""
        return self.validator is not None or self.has_hook("validate")

    def answers_in(self, group: str) -> Answers:
        """The nearest setting holds."""
        stated = {it.name: it.answers for it in self.groups if it.answers and it.holds(group)}
        return stated[max(stated, key=len)] if stated else self.answers

    def validator_args_in(self, group: str) -> tuple[str, ...]:
        """The nearest setting holds."""
        stated = {
            it.name: it.validator_args
            for it in self.groups
            if it.validator_args is not None and it.holds(group)
        }
        return stated[max(stated, key=len)] if stated else self.validator_args

    def hides(self, group: str) -> bool:
        return any(it.hidden and it.holds(group) for it in self.groups)

"""A problem as its spec describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from judge.model.constraints import Constraint
from judge.model.diagnostic import InputError, Location
from judge.model.fingerprint import NOT_IN_FINGERPRINT
from judge.model.kinds import Kind, Stdio
from judge.model.limits import Limits
from judge.model.source import Source

DEFAULT_TOLERANCE = 1e-9


@dataclass(frozen=True, slots=True)
class Comparison:
    """How an answer is compared with the expected one: the keys of `compare`."""

    tolerance: float | None = None
    """Absolute or relative. None means `DEFAULT_TOLERANCE`, or exactly for the type `any`."""
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    """Where either of these two is given, they replace `tolerance`."""
    unordered: bool = False
    truthiness: bool = False
    """Only whether the two values are true is compared."""
    ignore_case: bool = False
    exact_spacing: bool = False
    tolerate_integers: bool = False
    """The tolerance applies to expected integer tokens, and between two integers of type `any`."""
    checker: Source | None = None
    """A confined program that decides instead. Its name is its path below `problems/`."""
    checker_args: tuple[str, ...] = ()


class Answers(StrEnum):
    """Where the expected answers come from: the values of `answers`."""

    CASES = "cases"
    REFERENCE = "reference"
    """A case may leave its answer out."""


@dataclass(frozen=True, slots=True)
class Group:
    """Settings for the cases of a group and of the groups nested in it."""

    name: str
    points: float | None = None
    hidden: bool = False
    answers: Answers | None = field(default=None, metadata=NOT_IN_FINGERPRINT)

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
    answers: Answers = field(default=Answers.CASES, metadata=NOT_IN_FINGERPRINT)
    """It counts in fingerprints through the cases' answers."""
    path: str = field(default="", compare=False, repr=False, metadata=NOT_IN_FINGERPRINT)
    """The spec's file, from the workspace's root. It is only for messages."""

    def error(self, message: str, help: str) -> InputError:
        """Return an error that the author mends in the spec, or with a hook."""
        return InputError(message, Location(self.path), help)

    def has_hook(self, name: str) -> bool:
        return self.hooks is not None and name in self.hooks.names

    def answers_in(self, group: str) -> Answers:
        """The nearest setting holds."""
        stated = {it.name: it.answers for it in self.groups if it.answers and it.holds(group)}
        return stated[max(stated, key=len)] if stated else self.answers

    def hides(self, group: str) -> bool:
        return any(it.hidden and it.holds(group) for it in self.groups)

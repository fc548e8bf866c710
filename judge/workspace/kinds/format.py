"""Define `KindFormat`, which each kind of problem implements."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, Protocol, TypeAlias, TypeVar

from judge.languages.language import Language
from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostics
from judge.model.kinds import Kind, Notation
from judge.model.settings import LanguageSettings
from judge.model.source import LanguageKey, Source
from judge.model.suite import Absent, Case
from judge.model.types import Value
from judge.workspace.yaml.nodes import Node

Constraints: TypeAlias = Mapping[str, Constraint]
_Kind = TypeVar("_Kind", bound=Kind)
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=list).encode


class KindFormat(ABC, Generic[_Kind]):
    """Reads, writes and displays the cases of one kind of problem, and writes its spec keys."""

    takes_file_pairs = False
    """Whether a case may be an `.in` file with its answer beside it."""
    default_answer: str | None = None
    """The expected answer of a case that states none, or None if a case must state one."""

    def __init__(self, kind: _Kind) -> None:
        self.kind = kind

    @property
    def interactor(self) -> Source | None:
        """The problem's interactor, or None if the problem is not interactive."""
        return None

    @abstractmethod
    def read_case(
        self, node: Node, constraints: Constraints, needs_answer: bool, diagnostics: Diagnostics
    ) -> tuple[dict[str, Node], Value, Value]:
        """Return a case's known keys, its input and its expected answer.

        If `needs_answer` is false, a case that states no answer expects `Absent.ANSWER`.
        """

    @abstractmethod
    def read_pasted(self, text: str, diagnostics: Diagnostics) -> tuple[Value, Value]:
        """Parse an input that a person typed or pasted. Return it and its answer, if stated."""

    @abstractmethod
    def spec_lines(self) -> list[str]:
        """Return the YAML lines of the spec that state the problem's kind."""

    @abstractmethod
    def case_lines(self, given: Value, expected: Value) -> list[str]:
        """Return a case's YAML lines for its input and, unless it is absent, its answer."""

    def input_lines(self, given: Value) -> list[str]:
        return self.case_lines(given, Absent.ANSWER)

    @abstractmethod
    def shown(self, case: Case, limit: int) -> tuple[str, str]:
        """Return the input and the expected answer as text, of about `limit` characters each."""

    @property
    def notation(self) -> Notation:
        """Describes the texts that `shown` returns, so that a report can lay them out."""
        return Notation()

    def answer_exceeds(self, case: Case, limit: int) -> bool:
        """Whether the expected answer surely takes more than `limit` bytes of output."""
        try:  # A driver replies in JSON.
            return not case.compare.truthiness and len(_json(case.expected)) > limit
        except (TypeError, ValueError):
            return False

    @abstractmethod
    def hook_args(self, given: Value) -> Value:
        """Convert a case's input to the form in which hooks receive it."""

    @abstractmethod
    def idle_keys(self) -> dict[str, str]:
        """Return the keys of `compare` that can have no effect, each with the reason."""

    @abstractmethod
    def why_not_in(self, language: LanguageKey) -> tuple[str, str] | None:
        """Return a reason and advice if solutions cannot be in `language`, or else None."""

    @abstractmethod
    def stub(self, language: Language, settings: LanguageSettings) -> str:
        """Return the source of a starter solution, with only its body left to write."""


def case_keys(*kind_keys: str) -> tuple[str, ...]:
    return "name", *kind_keys, "files", "expected_files", "note", "compare"


class FindProgram(Protocol):
    def __call__(self, name: str, line: int, role: str = "checker") -> Source:
        """Return the program that a line of the spec names, or raise InputError."""

"""What the workspace needs to know of a kind of problem."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, Protocol, TypeVar

from judge.languages.language import Language
from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostics
from judge.model.kinds import Kind, Notation
from judge.model.settings import LanguageSettings
from judge.model.source import LanguageKey, Source
from judge.model.suite import Absent, Case
from judge.model.types import Value
from judge.workspace.yaml.nodes import Node

_Kind = TypeVar("_Kind", bound=Kind)
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=list).encode


class KindFormat(ABC, Generic[_Kind]):
    takes_file_pairs = False
    """Whether a case may be an `.in` file with its answer beside it."""
    default_answer: str | None = None
    """What a case expects that states nothing, if that is allowed."""

    def __init__(self, kind: _Kind) -> None:
        self.kind = kind

    @property
    def interactor(self) -> Source | None:
        """The program that decides every case, whatever the comparison is."""
        return None

    @abstractmethod
    def read_case(
        self,
        node: Node,
        constraints: Mapping[str, Constraint],
        needs_answer: bool,
        diagnostics: Diagnostics,
    ) -> tuple[dict[str, Node], Value, Value]:
        """Return a case's known keys, its input and its expected answer.

        Unless it `needs_answer`, a case that states none expects `Absent.ANSWER`.
        """

    @abstractmethod
    def read_pasted(self, text: str, diagnostics: Diagnostics) -> tuple[Value, Value]:
        """Return the input that a person has typed, and what is known of its answer."""

    @abstractmethod
    def spec_lines(self) -> list[str]:
        """Write the spec's keys that state the kind."""

    @abstractmethod
    def case_lines(self, given: Value, expected: Value) -> list[str]:
        """Write the keys of a case that hold its input, and its answer unless that is absent."""

    def input_lines(self, given: Value) -> list[str]:
        return self.case_lines(given, Absent.ANSWER)

    @abstractmethod
    def shown(self, case: Case, limit: int) -> tuple[str, str]:
        """Write the input and the expected answer for reports, in about `limit` characters each."""

    @property
    def notation(self) -> Notation:
        """What the texts from `shown` stand for, so that a report can lay them out."""
        return Notation()

    def answer_exceeds(self, case: Case, limit: int) -> bool:
        """Whether it surely takes more than `limit` bytes to give the expected answer.

        A driver replies in JSON.
        """
        try:
            return not case.compare.truthiness and len(_json(case.expected)) > limit
        except (TypeError, ValueError):
            return False

    @abstractmethod
    def hook_args(self, given: Value) -> Value:
        """Return an input as hooks get it."""

    @abstractmethod
    def idle_keys(self) -> dict[str, str]:
        """Return the keys of `compare` that can have no effect, each with the reason."""

    @abstractmethod
    def why_not_in(self, language: LanguageKey) -> tuple[str, str] | None:
        """If solutions cannot be in a language, return the reason and what to do."""

    @abstractmethod
    def stub(self, language: Language, settings: LanguageSettings) -> str:
        """Return the text of a solution that has only its body left to write."""


def case_keys(*own: str) -> tuple[str, ...]:
    return "name", *own, "files", "expected_files", "note", "compare"


class FindProgram(Protocol):
    def __call__(self, name: str, line: int, role: str = "checker") -> Source:
        """Return the program that a line of the spec names, or raise InputError."""

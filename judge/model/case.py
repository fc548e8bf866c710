"""One input and its expected answer."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from judge.model.diagnostic import Location
from judge.model.problem import Comparison
from judge.model.types import Value

Input: TypeAlias = tuple[Value, ...] | str | Path
"""Arguments in call order, or standard input as text, or the file that holds it."""


@dataclass(frozen=True, slots=True)
class Case:
    group: str
    name: str
    """The name within the group."""
    input: Input
    expected: Value
    """For a stdin/stdout problem, text or the `Path` of the file that holds it."""
    compare: Comparison = field(default_factory=Comparison)
    """The spec's comparison, with the group's and the case's own keys applied."""
    note: str = ""
    hidden: bool = False
    location: Location | None = None

    @property
    def id(self) -> str:
        """The name that reports and `--case` use."""
        return f"{self.group}/{self.name}"

"""A file to be judged."""

from dataclasses import dataclass

from judge.model.source import Source
from judge.model.verdict import Expectation


@dataclass(frozen=True, slots=True)
class Solution:
    problem: str
    language: str
    source: Source
    """Its main file bears the solution's name; its companions are the libraries granted to it."""
    is_reference: bool = False

    @property
    def name(self) -> str:
        """The path below `solutions/<problem>/`."""
        return self.source.main.name

    @property
    def path(self) -> str:
        """The path below the workspace."""
        return f"solutions/{self.problem}/{self.name}"

    @property
    def expectation(self) -> Expectation:
        return Expectation.of(self.name)

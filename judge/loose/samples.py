"""The cases that were found for a loose file, in whatever form they were stored."""

from dataclasses import dataclass
from pathlib import Path

from judge.model.kinds import FileIo
from judge.model.limits import Limits
from judge.model.suite import Case


@dataclass(frozen=True, slots=True)
class Samples:
    """The cases of one folder or file, with what it says about how to run them."""

    path: Path
    """The folder or file that the cases come from."""
    cases: tuple[Case, ...]
    limits: Limits | None = None
    io: FileIo | None = None
    is_test_file: bool = False
    """Whether `path` is a pytest file. Only running it finds its cases, so `cases` is empty."""

    @property
    def has_answers(self) -> bool:
        return self.is_test_file or not all(case.lacks_answer for case in self.cases)

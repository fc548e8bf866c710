"""Who handed in an upload, as the download names them."""

import re
from dataclasses import dataclass, replace

from judge.model.suite import SubmissionRecord
from judge.roster.matching import Label
from judge.roster.students import is_participant, solution_name

MOODLE, CANVAS, OTHER = "moodle", "canvas", "other"


@dataclass(frozen=True, slots=True)
class Uploader:
    """A student or a group, before the roster has told which."""

    name: str
    system: str = OTHER
    id: str = ""
    """The uploader's number in Moodle or Canvas, or "". Moodle's changes with each assignment."""

    @classmethod
    def of(cls, record: SubmissionRecord) -> "Uploader":
        unnamed = cls("", record.system, record.system_id)
        return replace(unnamed, name=record.uploader.removesuffix(str(unnamed)).rstrip())

    @classmethod
    def parse_moodle(cls, text: str) -> "Uploader | None":
        """Parse the `str` of a Moodle uploader that has a number, and return None for another."""
        match = re.fullmatch(r"(.*) \(participant(\d+)\)", text)
        return cls(match[1], MOODLE, match[2]) if match else None

    def label(self, solution: str = "") -> Label:
        """Return the label of this uploader's work, which may already have a solution's name."""
        if self.id:
            return Label(
                self.solution_name(with_id=True), self._own_name, (self._roster_id,), solution
            )
        return replace(Label.of(self.name), solution=solution)

    def solution_name(self, with_id: bool) -> str:
        needs_id = with_id or not self._own_name
        return solution_name(self._own_name, self._roster_id if needs_id else "")

    @property
    def _own_name(self) -> str:
        """The name, or "" under blind marking."""
        return "" if is_participant(f"{self.name} 1") else self.name

    @property
    def _roster_id(self) -> str:
        """The id as a roster has it: Moodle's worksheet writes `Participant 31`."""
        return f"participant{self.id}" if self.id and self.system == MOODLE else self.id

    def __str__(self) -> str:
        return f"{self.name} ({self._roster_id})".strip() if self.id else self.name

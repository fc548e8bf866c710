"""Where a wrong answer first departs from the expected one, with a little of each round it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A stretch of an answer, in three parts."""

    before: str = ""
    marked: str = ""
    """What differs. It is empty where this answer has ended and the other has not."""
    after: str = ""
    line: int | None = None
    """If it has lines or calls, the number of the one in which `before` starts."""
    is_cut_before: bool = False
    is_cut_after: bool = False

    @property
    def is_cut(self) -> bool:
        return self.is_cut_before or self.is_cut_after


@dataclass(frozen=True, slots=True)
class Difference:
    place: str
    """Such as `line 993`, `[2][7]` or `call 5`."""
    expected: Excerpt
    actual: Excerpt

"""A line under a group's `generate`, and the runs of the generator that it stands for."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

from judge.model.source import Source

_RANGE = r"-?[0-9]{1,18}\.\.-?[0-9]{1,18}(?:\.\.[1-9][0-9]{0,17})?"
_BRACES = re.compile(rf"\{{({_RANGE}|[^{{}},]*(?:,[^{{}},]*)+)\}}")
_UNQUOTED = re.compile(r"[^\s'\"\\<>|&;]+")


@dataclass(frozen=True, slots=True)
class GeneratorLine:
    generator: Source
    arguments: tuple[str, ...] = ()
    """The generator's arguments. `{1..10}`, `{0..100..25}` and `{a,b}` give one run per value."""
    line: int | None = field(default=None, compare=False)
    """The line's number in the spec file."""

    @property
    def runs(self) -> int:
        return prod(len(choices) for argument in self.arguments for choices in _pieces(argument))

    def expanded(self) -> Iterator[tuple[str, ...]]:
        """Yield the arguments of each run, with braces expanded. The last braces vary fastest."""
        spellings = (
            ["".join(map(str, chosen)) for chosen in product(*_pieces(argument))]
            for argument in self.arguments
        )
        return product(*spellings)

    def __str__(self) -> str:
        words = (self.generator.main.name, *self.arguments)
        return " ".join(word if _UNQUOTED.fullmatch(word) else shlex.quote(word) for word in words)


def _pieces(argument: str) -> Iterator[Sequence[object]]:
    """Split an argument at its braces, and yield the values that each piece can take."""
    for place, piece in enumerate(_BRACES.split(argument)):
        if place % 2 == 0:
            yield [piece]
        elif "," in piece:
            yield piece.split(",")
        else:
            first, last, step, *_ = *map(int, piece.split("..")), 1
            yield range(first, last + 1, step) if first <= last else range(first, last - 1, -step)

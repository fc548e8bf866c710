"""The description of a machine that a run records."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Machine:
    system: str
    architecture: str
    processor: str
    cores: int

"""The formats that can be imported."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from judge.importers.bundle import Bundle, Request
    from judge.model.diagnostic import Diagnostic


class Importer(NamedTuple):  # Not a dataclass, whose module would slow `judge --help`.
    module: str
    """Defines `read`, with the signature of the method below."""
    takes_samples: bool = False

    def read(self, request: "Request") -> "Iterator[Bundle | Diagnostic]":
        """Yield a bundle per problem, and a diagnostic per input that gives none."""
        yield from import_module(self.module).read(request)


IMPORTERS = {
    "topcoder": Importer("judge.importers.topcoder"),
    "kattis": Importer("judge.importers.kattis"),
    "humaneval": Importer("judge.importers.humaneval", takes_samples=True),
    "mbpp": Importer("judge.importers.mbpp", takes_samples=True),
}

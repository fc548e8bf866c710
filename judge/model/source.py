"""Program text, carried by value so that a worker needs no shared disk."""

import re
from dataclasses import dataclass

_TESTLIB = re.compile(rb"""^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*/)?testlib\.h[">]""", re.M)


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str
    """A relative path with forward slashes."""
    data: bytes
    """The file's bytes, except that UTF-16 has become UTF-8 and a byte order mark is gone."""


@dataclass(frozen=True, slots=True)
class Source:
    """A program: one main file, and the modules or headers that it may use."""

    main: SourceFile
    companions: tuple[SourceFile, ...] = ()
    """Named as the main file refers to them: `grids.py`, `validate.h`."""

    @property
    def includes_testlib(self) -> bool:
        return bool(_TESTLIB.search(self.main.data))

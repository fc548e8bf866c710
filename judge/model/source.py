"""Program text, carried by value so that a worker needs no shared disk."""

import posixpath
import re
from dataclasses import dataclass, replace
from typing import TypeAlias

Command: TypeAlias = tuple[str, ...]

PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")
"""`${NAME}` is left for a shell."""
_TESTLIB = re.compile(rb"""^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*/)?testlib\.h[">]""", re.M)
HEADING = "# The code cells of a notebook. Each is numbered by its place there, from the top."
_MARK = re.compile(rb"# %% cell (\d{1,9})")


@dataclass(frozen=True, slots=True)
class LanguageEntry:
    """It travels with each source in its language, so no process keeps a table of them."""

    name: str
    suffixes: tuple[str, ...]
    run: Command
    build: tuple[Command, ...] = ()
    prepare: tuple[Command, ...] = ()
    """Run once for a toolchain. Each build's `{cache}` starts as these left it."""
    home: Command = ()
    """Prints the toolchain's folder, which is then `{home}`."""
    version: Command = ()
    read: tuple[str, ...] = ()
    """Globs of what the commands may read, beside their own installations."""
    environment: tuple[tuple[str, str], ...] = ()
    sample: str = ""
    """A sound program, which reads an integer and writes its double."""
    stub: str = ""

    @property
    def sample_source(self) -> "Source":
        return Source(SourceFile(f"main{self.suffixes[0]}", self.sample.encode()), language=self)

    def __str__(self) -> str:
        return self.name


LanguageKey: TypeAlias = str | LanguageEntry
"""The name of a built-in language, or a workspace's own. `str` gives the name of either."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str
    """A relative path with forward slashes."""
    data: bytes
    """The file's bytes, except that UTF-16 has become UTF-8 and a byte order mark is gone."""
    is_library: bool = False
    """Whether it is from `solutions/_lib/`, and not the program's own."""

    @property
    def text(self) -> str:
        """The code, to be searched. A byte that is not UTF-8 becomes U+FFFD."""
        return self.data.decode(errors="replace")


@dataclass(frozen=True, slots=True)
class Source:
    """A program: one main file, and the modules or headers that it may use."""

    main: SourceFile
    companions: tuple[SourceFile, ...] = ()
    """Named by their paths from `folder`, or else from the main file: `grids.py`, `lib/io.h`."""
    folder: str = ""
    """If the program is a whole folder, the start of the main file's name that is that folder."""
    language: LanguageEntry | None = None
    """If it is in one of the workspace's own. Else its suffix tells."""

    @property
    def entry(self) -> str:
        """Where the main file is among its companions."""
        return self.main.name[len(self._root) :].removeprefix("/")

    @property
    def own_files(self) -> tuple[SourceFile, ...]:
        """Its files as they lie in a folder, the main one first."""
        own = (file for file in self.companions if not file.is_library)
        return replace(self.main, name=self.entry), *own

    def full_name(self, name: str) -> str | None:
        """Name one of its own files as the main one is named. Return None for any other."""
        if name == self.main.name:
            return name
        is_own = any(file.name == name and not file.is_library for file in self.companions)
        return posixpath.join(self._root, name) if is_own else None

    @property
    def _root(self) -> str:
        return self.folder or posixpath.dirname(self.main.name)

    @property
    def includes_testlib(self) -> bool:
        return bool(_TESTLIB.search(self.main.data))


def cell_mark(number: int) -> str:
    return f"# %% cell {number}"


def place_in_notebook(program: bytes, line: int) -> str:
    """Return `cell 3, line 2`, or nothing if the program was no notebook."""
    if program.startswith(HEADING.encode()):
        for distance, text in enumerate(reversed(program.splitlines()[:line])):
            if mark := _MARK.fullmatch(text):
                return f"cell {int(mark[1])}, line {distance}"
    return ""

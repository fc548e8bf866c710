"""Source code and custom languages, held in memory so that a worker needs no shared disk."""

import posixpath
import re
from dataclasses import dataclass, replace
from typing import TypeAlias

Command: TypeAlias = tuple[str, ...]

PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")
"""Matches a `{name}` placeholder in a command, but not `${NAME}`, which is left for a shell."""
_TESTLIB = re.compile(rb"""^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*/)?testlib\.h[">]""", re.M)
HEADING = "# The code cells of a notebook. Each is numbered by its place there, from the top."
_MARK = re.compile(rb"# %% cell (\d{1,9})")


@dataclass(frozen=True, slots=True)
class LanguageEntry:
    """A language that the workspace defines. Sources carry it, so no process needs a table."""

    name: str
    suffixes: tuple[str, ...]
    run: Command
    build: tuple[Command, ...] = ()
    prepare: tuple[Command, ...] = ()
    """Commands run once per toolchain. Each build's `{cache}` folder starts as they left it."""
    home: Command = ()
    """A command that prints the toolchain's folder, which becomes the `{home}` placeholder."""
    version: Command = ()
    read: tuple[str, ...] = ()
    """Globs of the paths that the commands may read, besides their own installations."""
    environment: tuple[tuple[str, str], ...] = ()
    sample: str = ""
    """A correct program that reads an integer and prints twice that, to test the toolchain."""
    stub: str = ""

    @property
    def sample_source(self) -> "Source":
        return Source(SourceFile(f"main{self.suffixes[0]}", self.sample.encode()), language=self)

    def __str__(self) -> str:
        return self.name


LanguageKey: TypeAlias = str | LanguageEntry
"""A built-in language's name, or a language that the workspace defines. `str` names either."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str
    """The file's relative path, with forward slashes."""
    data: bytes
    """The file's bytes, except that UTF-16 has become UTF-8 and a byte order mark is gone."""
    is_library: bool = False
    """Whether the file comes from `solutions/_lib/` or `include`, and is not the program's own."""

    @property
    def text(self) -> str:
        """The file as text, for searching. A byte that is not UTF-8 becomes U+FFFD."""
        return self.data.decode(errors="replace")


class GradedFile(SourceFile):
    """A solution's main file, as a companion of its grader. It is built even if it has a `main`."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Source:
    """A program: one main file, and the modules or headers that it may use."""

    main: SourceFile
    companions: tuple[SourceFile, ...] = ()
    """The other files, named by their paths from `folder` or else from the main file's folder."""
    folder: str = ""
    """The program's folder, as a prefix of the main file's name. Empty unless it is a folder."""
    language: LanguageEntry | None = None
    """The program's language if the workspace defines it. If None, the file's suffix decides."""

    @property
    def entry(self) -> str:
        """The main file's path relative to the program's folder, as companions are named."""
        return self.main.name[len(self._root) :].removeprefix("/")

    @property
    def entry_folder(self) -> str:
        """The main file's folder, relative to the program's. Empty if they are the same."""
        return posixpath.dirname(self.entry)

    @property
    def own_files(self) -> tuple[SourceFile, ...]:
        """The program's files without libraries, main file first, named relative to its folder."""
        others = (file for file in self.companions if not file.is_library)
        return replace(self.main, name=self.entry), *others

    def full_name(self, name: str) -> str | None:
        """Return a file's path in the form of `main.name`. None for a library or unknown file."""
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
    """Map a program's line to its notebook's `cell 3, line 2`. Empty if it was not a notebook."""
    if program.startswith(HEADING.encode()):
        for distance, text in enumerate(reversed(program.splitlines()[:line])):
            if mark := _MARK.fullmatch(text):
                return f"cell {int(mark[1])}, line {distance}"
    return ""

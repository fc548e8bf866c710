"""A language that is only commands, as an entry of `languages.yaml` describes it."""

import re
from dataclasses import dataclass
from typing import TypeAlias

Command: TypeAlias = tuple[str, ...]

PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")
"""`${NAME}` is left for a shell."""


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

    def __str__(self) -> str:
        return self.name


LanguageKey: TypeAlias = str | LanguageEntry
"""The name of a built-in language, or a workspace's own. `str` gives the name of either."""

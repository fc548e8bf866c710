"""Where an entry's commands are on this machine, and what they may read."""

import glob
import os
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from judge.languages import installed
from judge.model.source import PLACEHOLDER, Command, LanguageEntry
from judge.sandbox.program import SYSTEM_LIBRARIES

_SYSTEM_PREFIXES = ("/", "/usr", "/usr/local")
_TO_RUN = ("lib", "lib64", "share")
_TO_BUILD = (*_TO_RUN, "bin", "include", "libexec")


class NotInstalledError(Exception):
    """The message names the command that is missing, or that failed."""


@dataclass(frozen=True, slots=True)
class Installation:
    entry: LanguageEntry
    home: str = ""

    @classmethod
    def find(cls, entry: LanguageEntry) -> Self:
        """Raise NotInstalledError unless every command is here."""
        found = cls(entry)
        if entry.home:
            lines = found._ask(entry.home).splitlines()
            folders = [it for it in lines if os.path.isabs(it) and os.path.isdir(it)]
            if not folders:
                raise NotInstalledError(f"`{' '.join(entry.home)}` does not print a folder")
            found = replace(found, home=folders[-1])
        found.executables(found._commands)
        return found

    @property
    def version(self) -> str:
        said = self._ask(self.entry.version).strip() if self.entry.version else ""
        return said.partition("\n")[0] or " ".join(self.executables(self._commands)) or "installed"

    @property
    def fingerprint(self) -> str:
        words = [self.filled(word) for command in self._commands for word in command]
        named = [installed.stamp(it) for it in self.named_paths if os.path.exists(it)]
        return repr((self, self.version, installed.stamps(words), named))

    @property
    def named_paths(self) -> list[str]:
        """What `read` names. A glob may match nothing, and a plain path is kept in any event."""
        paths = []
        for given in self.entry.read:
            pattern = os.path.expanduser(given).replace("{home}", glob.escape(self.home))
            paths += sorted(glob.glob(pattern)) if glob.has_magic(given) else [self.filled(given)]
        return paths

    def filled(self, word: str, values: Mapping[str, str] | None = None) -> str:
        """Put in `{home}` and these values. Any other placeholder stays."""
        known = {"home": self.home, **(values or {})}
        word = os.path.expanduser(word) if word.startswith("~/") else word
        return PLACEHOLDER.sub(lambda found: known.get(found[1], found[0]), word)

    def command(self, words: Command, values: Mapping[str, str]) -> Command:
        first, *others = (self.filled(word, values) for word in words)
        return *(self.executables([words]) or [first]), *others

    def environment(self, values: Mapping[str, str]) -> dict[str, str]:
        """A variable is left out where one of its placeholders has no value."""
        return {
            name: self.filled(text, values)
            for name, text in self.entry.environment
            if {"home", *values}.issuperset(PLACEHOLDER.findall(text))
        }

    def executables(self, commands: Iterable[Command]) -> list[str]:
        """Return the path of each command, but of none that a build makes."""
        paths = []
        for first in (self.filled(command[0]) for command in commands):
            if PLACEHOLDER.search(first):
                continue
            if not (path := shutil.which(first)):
                where = "an executable file" if "/" in first else "on PATH"
                raise NotInstalledError(f"`{first}` is not {where}")
            paths.append(os.path.abspath(path))
        return list(dict.fromkeys(paths))

    def readable_to_build(self) -> tuple[str, ...]:
        executables = self.executables((*self.entry.prepare, *self.entry.build))
        prefixes = (*_SYSTEM_PREFIXES, *_prefixes(executables))
        return self._readable(executables, prefixes, _TO_BUILD, self.home)

    def readable_to_run(self) -> tuple[str, ...]:
        executables = self.executables([self.entry.run])
        home = self.home if any("{home}" in word for word in self.entry.run) else ""
        return self._readable(executables, _prefixes(executables), _TO_RUN, home)

    def _readable(
        self, executables: list[str], prefixes: Iterable[str], parts: Iterable[str], home: str
    ) -> tuple[str, ...]:
        below = (os.path.join(prefix, part) for prefix in prefixes for part in parts)
        paths = (*executables, *below, home, *self.named_paths, *SYSTEM_LIBRARIES)
        return tuple(dict.fromkeys(filter(None, paths)))

    @property
    def _commands(self) -> tuple[Command, ...]:
        entry = self.entry
        return *entry.prepare, *entry.build, entry.run, *filter(None, [entry.version])

    def _ask(self, words: Command) -> str:
        """It is asked in `/`, as a file of the current folder could choose another toolchain."""
        plain = tuple(it for it in self.entry.environment if not PLACEHOLDER.search(it[1]))
        return installed.ask(*self.command(words, {}), environment=plain, directory="/")


def _prefixes(executables: Iterable[str]) -> list[str]:
    """Return the folder above each `bin`, unless it is one that holds the user's own files."""
    paths = (it for path in map(Path, executables) for it in (path, path.resolve()))
    prefixes = (str(path.parents[1]) for path in paths if path.parent.name == "bin")
    return [it for it in prefixes if it not in map(os.path.expanduser, ("~", "~/.local"))]

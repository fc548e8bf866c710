"""Locate a language entry's commands on this machine, and list the paths that they may read."""

import glob
import os
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from judge.languages import installed
from judge.model.source import PLACEHOLDER, Command, LanguageEntry
from judge.sandbox.program import SYSTEM_LIBRARIES

_SYSTEM_PREFIXES = ("/", "/usr", "/usr/local")
_TO_RUN = ("lib", "lib64", "share")
_TO_BUILD = (*_TO_RUN, "bin", "include", "libexec")


class NotInstalledError(Exception):
    """A language's command is missing or failed. The message names the command."""


@dataclass(frozen=True, slots=True)
class Installation:
    """A language entry as installed on this machine. `home` is its toolchain's folder."""

    entry: LanguageEntry
    home: str = ""

    @classmethod
    def find(cls, entry: LanguageEntry) -> Self:
        """Locate the entry's toolchain. Raise NotInstalledError if any command is missing."""
        installation = cls(entry)
        if entry.home:
            lines = installation._ask(entry.home).splitlines()
            folders = [line for line in lines if os.path.isabs(line) and os.path.isdir(line)]
            if not folders:
                raise NotInstalledError(f"`{' '.join(entry.home)}` does not print a folder")
            installation = replace(installation, home=folders[-1])
        installation.executables(installation._commands)
        return installation

    @property
    def version(self) -> str:
        output = self._ask(self.entry.version).strip() if self.entry.version else ""
        first_line = output.partition("\n")[0]
        return first_line or " ".join(self.executables(self._commands)) or "installed"

    @property
    def fingerprint(self) -> str:
        words = [self.filled(word) for command in self._commands for word in command]
        named = [installed.stamp(path) for path in self.named_paths if os.path.exists(path)]
        return repr((self, self.version, installed.stamps(words), named))

    @property
    def named_paths(self) -> list[str]:
        """The paths under the entry's `read`, globs expanded. A plain path is kept if missing."""
        paths = []
        for given in self.entry.read:
            pattern = os.path.expanduser(given).replace("{home}", glob.escape(self.home))
            paths += sorted(glob.glob(pattern)) if glob.has_magic(given) else [self.filled(given)]
        return paths

    def filled(self, word: str, values: Mapping[str, str] | None = None) -> str:
        """Expand `~/`, `{home}` and the placeholders in `values`, leaving any others alone."""
        known = {"home": self.home, **(values or {})}
        word = os.path.expanduser(word) if word.startswith("~/") else word
        return PLACEHOLDER.sub(lambda match: known.get(match[1], match[0]), word)

    def command(self, words: Command, values: Mapping[str, str]) -> Command:
        first, *others = (self.filled(word, values) for word in words)
        return *(self.executables([words]) or [first]), *others

    def environment(self, values: Mapping[str, str]) -> dict[str, str]:
        """Return the entry's variables, filled in, except those with an unknown placeholder."""
        return {
            name: self.filled(text, values)
            for name, text in self.entry.environment
            if {"home", *values}.issuperset(PLACEHOLDER.findall(text))
        }

    def executables(self, commands: Iterable[Command]) -> list[str]:
        """Return the path of each command's executable, except those that a build produces."""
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
        """Return a query's output. It runs in `/`, as a local file could select a toolchain."""
        plain = tuple(pair for pair in self.entry.environment if not PLACEHOLDER.search(pair[1]))
        return installed.ask(*self.command(words, {}), environment=plain, directory="/")


def _prefixes(executables: Iterable[str]) -> list[str]:
    """Return the parent of each executable's `bin` folder, except `~` and `~/.local`."""
    private = list(map(os.path.expanduser, ("~", "~/.local")))
    return [prefix for prefix in installed.prefixes(executables) if prefix not in private]

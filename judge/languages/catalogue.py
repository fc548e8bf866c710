"""Which languages there are, and which files belong to each."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path, PurePath
from typing import TypeVar

from judge.files.forks import NO_FORK
from judge.languages.language import Built, Hosted
from judge.model.source import LanguageEntry, LanguageKey, Source, SourceFile

# A built-in language is the package of its name, whose `language` module defines `LANGUAGE`.
SUFFIXES = {
    ".py": "python",
    ".cpp": "cpp",
    ".cc": "cpp",
    ".cxx": "cpp",
    ".c++": "cpp",
    ".C": "cpp",
    ".c": "c",
    ".java": "java",
    ".js": "javascript",
    ".mjs": "javascript",
    ".cjs": "javascript",
    ".ts": "typescript",
    ".rs": "rust",
    ".go": "go",
}
NAMES = tuple(dict.fromkeys(SUFFIXES.values()))
CALLABLE = ("python", "cpp", "java", "javascript", "typescript", "rust", "go")
"""The languages in which a solution's functions can be called. The rest only run programs."""
LINKS_ANY_FILE = ("c", "cpp", "java", "go")
"""The languages in which a grader finds a solution's code, whatever its file is called."""
HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".ipp", ".tcc")

_Language = TypeVar("_Language")


@dataclass(frozen=True, slots=True)
class Catalogue:
    """The built-in languages plus a workspace's own `entries`, which win if both claim a suffix."""

    entries: tuple[LanguageEntry, ...] = ()

    @property
    def suffixes(self) -> dict[str, LanguageKey]:
        claimed = {suffix: entry for entry in self.entries for suffix in entry.suffixes}
        return {**SUFFIXES, **claimed}

    @property
    def languages(self) -> list[LanguageKey]:
        return list(dict.fromkeys(self.suffixes.values()))

    def language_of(self, file_name: str) -> LanguageKey | None:
        return _by_suffix(file_name, self.suffixes if self.entries else SUFFIXES)

    def is_code(self, file_name: str) -> bool:
        """Whether a file of a program is a source or a header, and not data that it reads."""
        return bool(self.language_of(file_name)) or file_name.endswith(HEADER_SUFFIXES)


BUILT_IN = Catalogue()


def language_of(file_name: str) -> str | None:
    """Return the name of a file's built-in language, or None if it has none."""
    return _by_suffix(file_name, SUFFIXES)


def language_in(source: Source) -> LanguageKey:
    language = source.language or language_of(source.main.name)
    assert language, "the workspace refuses a program in no known language"
    return language


def language_named(key: LanguageKey) -> Hosted | Built:
    if isinstance(key, LanguageEntry):
        with NO_FORK:
            from judge.languages.commands.language import WorkspaceLanguage

        return WorkspaceLanguage(key)
    with NO_FORK:
        language: Hosted | Built = import_module(f"judge.languages.{key}.language").LANGUAGE
    return language


@lru_cache(maxsize=64)
def is_built(key: LanguageKey) -> bool:
    """Whether a language has an external toolchain. Cached, as checking a protocol is slow."""
    return isinstance(language_named(key), Built)


def sample(key: LanguageKey) -> Source:
    """Return a correct program that doubles an integer, or an empty one if the entry has none."""
    if isinstance(key, LanguageEntry):
        return key.sample_source
    folder = Path(__file__).with_name("samples")
    path = next(path for path in folder.iterdir() if language_of(path.name) == key)
    return Source(SourceFile(path.name, path.read_bytes()))


def data_files(source: Source) -> tuple[tuple[str, bytes], ...]:
    """Return the name and contents of each of a program's own files that is not code."""
    catalogue = Catalogue((source.language,) if source.language else ())
    files = (file for file in source.own_files if not catalogue.is_code(file.name))
    return tuple((file.name, file.data) for file in files)


def entry_of(key: LanguageKey | None) -> LanguageEntry | None:
    """Return the value for `Source.language`: a workspace's entry, or None for a built-in."""
    return key if isinstance(key, LanguageEntry) else None


def _by_suffix(file_name: str, suffixes: Mapping[str, _Language]) -> _Language | None:
    suffix = PurePath(file_name).suffix
    return suffixes.get(suffix) or suffixes.get(suffix.lower())

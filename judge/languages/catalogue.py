"""Which languages there are, and which files belong to each."""

from importlib import import_module
from pathlib import Path, PurePath

from judge.languages.language import Built, Hosted
from judge.model.source import Source, SourceFile

# A language is the package of its name, whose `language` module defines `LANGUAGE`.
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
}
NAMES = tuple(dict.fromkeys(SUFFIXES.values()))


def language_of(file_name: str) -> str | None:
    """Return the name of a file's language, or None if it has none that can be judged."""
    suffix = PurePath(file_name).suffix
    return SUFFIXES.get(suffix) or SUFFIXES.get(suffix.lower())


def language_named(name: str) -> Hosted | Built:
    language: Hosted | Built = import_module(f"judge.languages.{name}.language").LANGUAGE
    return language


def sample(name: str) -> Source:
    """Return a sound program in a language. It reads an integer and writes its double."""
    folder = Path(__file__).with_name("samples")
    path = next(path for path in folder.iterdir() if language_of(path.name) == name)
    return Source(SourceFile(path.name, path.read_bytes()))

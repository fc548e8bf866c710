"""Which languages there are, and which files belong to each."""

from importlib import import_module
from pathlib import PurePath

from judge.languages.language import Language

# A language is the package of its name, whose `language` module defines `LANGUAGE`.
SUFFIXES = {
    ".py": "python",
}


def language_of(file_name: str) -> str | None:
    """Return the name of a file's language, or None if it has none that can be judged."""
    return SUFFIXES.get(PurePath(file_name).suffix)


def language_named(name: str) -> Language:
    language: Language = import_module(f"judge.languages.{name}.language").LANGUAGE
    return language

"""Lay out a program's files as a package's judge builds them: all sources together."""

import posixpath
import re
from collections.abc import Mapping

from judge.exporters.kattis.names import file_name
from judge.languages.catalogue import BUILT_IN, language_of
from judge.model.diagnostic import InputError, quoted
from judge.model.source import Source, SourceFile

_MAIN = re.compile(rb"\bmain\s*\(")
_JAVA_CLASSES = (
    re.compile(r"^\s*public\s+(?:final\s+)?class\s+(\w+)", re.MULTILINE),
    re.compile(r".*^(?:final\s+)?class\s+(\w+).*?\bvoid\s+main\s*\(", re.MULTILINE | re.DOTALL),
)
_SCRIPT_MAINS = {"python": "main.py", "javascript": "main.js"}


def language_name(source: Source) -> str:
    return source.language.name if source.language else str(language_of(source.main.name))


def program_files(source: Source) -> dict[str, bytes]:
    """Return the files that a program uses, the main one first. Raise InputError for a bad name."""
    language = language_name(source)
    others = {file.name: file.data for file in _used_companions(source, language)}
    for name in others:
        if any(part != file_name(part) for part in name.split("/")):
            raise InputError(f"the format does not allow the file name {quoted(name)}")
    folder, name = posixpath.split(source.entry)
    if language == "java":
        matches = (pattern.search(source.main.text) for pattern in _JAVA_CLASSES)
        name = next((f"{match[1]}.java" for match in matches if match), name)
    elif others and language in _SCRIPT_MAINS:
        name = _SCRIPT_MAINS[language]
        if name in others:
            raise InputError(f"the format would run its {name}, which is not its main file")
    return {posixpath.join(folder, file_name(name)): source.main.data, **others}


def placed(path: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return a program's files by their paths in the package, in the folder `path`."""
    return {f"{path}/{name}": data for name, data in files.items()}


def _used_companions(source: Source, language: str) -> list[SourceFile]:
    """Drop the files that only lie beside a program, such as the problem's other programs."""
    used, unused = [source.main], list(source.companions)
    for reader in used:
        for file in unused.copy():
            if _is_used_by(reader, file, language):
                unused.remove(file)
                used.append(file)
    return used[1:]


def _is_used_by(reader: SourceFile, file: SourceFile, language: str) -> bool:
    own_language = language_of(file.name)
    if not BUILT_IN.is_code(file.name):
        return True
    if own_language not in (None, language):
        return False
    if own_language and language not in _SCRIPT_MAINS:
        return not _MAIN.search(file.data)
    # A header or a module. A package's modules all go with it.
    top = file.name.partition("/")[0] if own_language else posixpath.basename(file.name)
    word = re.escape(posixpath.splitext(top)[0] if own_language else top)
    return re.search(rf"(?<!\w){word}(?!\w)", reader.text) is not None

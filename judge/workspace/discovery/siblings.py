"""Keep apart the programs of a problem that lie in one folder."""

import posixpath
import re
from dataclasses import replace

from judge.languages.catalogue import Catalogue
from judge.model.source import Source, SourceFile


def without_other_programs(source: Source, spec_text: str, catalogue: Catalogue) -> Source:
    """Leave out the programs that the spec names, unless this one's code names them too.

    Else an edit to a generator would count as one to the checker, and no result could be reused.
    """
    folder = posixpath.dirname(source.main.name)
    code = [file for file in source.companions if catalogue.is_code(file.name)]
    others = {
        file
        for file in code
        if catalogue.language_of(file.name) and _has_word(spec_text, f"{folder}/{file.name}")
    }
    readers = [source.main, *(file for file in code if file not in others)]
    for reader in readers:
        named = {file for file in others if _names(reader, file.name)}
        readers += named
        others -= named
    return replace(source, companions=tuple(it for it in source.companions if it not in others))


def _names(reader: SourceFile, name: str) -> bool:
    """An import or a class's name leaves out the suffix, but only within one language."""
    stem, suffix = posixpath.splitext(name := posixpath.basename(name))
    return _has_word(
        reader.data.decode(errors="replace"), stem if reader.name.endswith(suffix) else name
    )


def _has_word(text: str, word: str) -> bool:
    return word in text and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text) is not None

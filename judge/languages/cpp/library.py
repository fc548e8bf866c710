"""The whole standard library, which GCC reads in a third of the time once it is precompiled."""

import re
from functools import partial

from judge.languages import sources
from judge.languages.catalogue import language_in
from judge.languages.language import BuildFolder, Precompilation, TransientCompileError
from judge.languages.native.language import Native
from judge.model.settings import Variant
from judge.model.source import Source

_HEADER = "_judge/library.hpp"
_TEXT = b"#include <bits/stdc++.h>\n"
_PRECOMPILED = "library.gch"
# A macro or a pragma before this line could change what the library means.
_COMES_FIRST = re.compile(r"\s*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>")
_PAYS_AFTER = 4


def comes_first(code: str) -> bool:
    return bool(_COMES_FIRST.match(code))


def is_bare(code: str) -> bool:
    """Whether it uses the library and includes nothing, as on LeetCode."""
    uses_library = "std::" in code or re.search(r"\b(?:vector|string)\b", code)
    return bool(uses_library) and not re.search(r"#\s*include", code)


def library_flags(language: Native, folder: BuildFolder) -> tuple[str, ...]:
    """Return the flags that read the library before a file.

    They are the same with and without the precompiled header. GCC takes that in place of the text
    if it is there, and was made with options that suit.
    """
    if language.variant is not Variant.USUAL or not language.compiler.is_gcc:
        return ()
    folder.write(_HEADER, _TEXT)
    wanted = Precompilation(_PRECOMPILED, partial(_make, language), _serves, _PAYS_AFTER)
    link = folder.path / f"{_HEADER}.gch"
    if not link.is_symlink() and (made := folder.precompiled(wanted)):
        link.symlink_to(made / _PRECOMPILED)
    return "-include", _HEADER


def _make(language: Native, folder: BuildFolder) -> None:
    folder.write(_HEADER, _TEXT)
    if errors := language.precompile(folder, _HEADER, f"out/{_PRECOMPILED}"):
        raise TransientCompileError(errors)


def _serves(source: Source) -> bool:
    if language_in(source) != "cpp":
        return False
    code = sources.code_only(source.main.text)
    return comes_first(code) or is_bare(code)

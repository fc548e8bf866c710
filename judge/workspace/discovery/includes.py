"""Follow the `#include "..."` lines of C and C++ files."""

import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from judge.languages.catalogue import language_of
from judge.model.source import Source, SourceFile

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', re.MULTILINE)


def included(code: bytes) -> Iterator[str]:
    """Return the paths that code includes in double quotes, as they are written."""
    return map(os.fsdecode, _INCLUDE.findall(code))


def with_outer_includes(
    program: Source, paths: Collection[str], read: Callable[[str], SourceFile]
) -> Source:
    """Give a problem's program the files that it includes from outside its own folder.

    `paths` are below `problems/`, and only those in the program's top folder are used. If any is
    included, that folder becomes the program's.
    """
    top, _, below = program.main.name.partition("/")
    inner = posixpath.dirname(below)
    if not inner or language_of(below) not in ("c", "cpp"):
        return program
    own = {f"{inner}/{file.name}": file for file in program.companions}
    files = {below: program.main, **own}
    pending = list(files)
    while pending:
        name = pending.pop()
        for written in included(files[name].data):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), written))
            if target not in files and f"{top}/{target}" in paths:
                files[target] = read(f"{top}/{target}")
                pending.append(target)
    del files[below]
    if len(files) == len(own):
        return program
    companions = tuple(replace(files[name], name=name) for name in sorted(files))
    return replace(program, companions=companions, folder=top)

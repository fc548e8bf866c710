"""Join the files of a program into one, which is what a solution is."""

import posixpath
import re
from pathlib import Path

from judge.files import MAX_SOURCE_BYTES
from judge.importers.kattis.programs.sources import ProgramFiles
from judge.model.diagnostic import InputError

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)".*', re.MULTILINE)
_PRAGMA_ONCE = re.compile(rb"^[ \t]*#[ \t]*pragma[ \t]+once\b", re.MULTILINE)
_JAVA_PACKAGE = re.compile(rb"^[ \t]*package[ \t]+([\w.]+)[ \t]*;", re.MULTILINE)
_JAVA_IMPORT = re.compile(rb"^[ \t]*import[ \t]+(?:static[ \t]+)?([\w.]+)\.[\w*]+[ \t]*;", re.M)
_JAVA_PUBLIC = re.compile(
    rb"^public\s+(?=(?:(?:final|abstract|strictfp)\s+)*(?:class|interface|enum|record)\b)", re.M
)
_PYTHON_FUTURE = re.compile(rb"^from __future__ import .*\n", re.MULTILINE)
_MAX_INCLUDE_DEPTH = 50


def joined(program: ProgramFiles) -> bytes:
    """Return the program as one file, or raise an error."""
    if program.language in ("c", "cpp"):
        return _join_c(program)
    if not program.others:
        return program.files[program.main]
    if program.language == "java":
        return _join_java(program)
    if program.language == "python3":
        return _join_python(program)
    raise InputError("JavaScript in several files is not supported")


def _join_c(program: ProgramFiles) -> bytes:
    """Put each header where it is first included, and the other sources after the main one."""
    seen: set[str] = set()

    def expand(name: str, depth: int = 0) -> bytes:
        if name in seen:
            return b""
        if depth > _MAX_INCLUDE_DEPTH:
            raise InputError(f"its headers nest more than {_MAX_INCLUDE_DEPTH} deep")
        seen.add(name)

        def include(line: re.Match[bytes]) -> bytes:
            wanted = line[1].decode(errors="replace")
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), wanted))
            return expand(path, depth + 1) if path in program.files else line[0]

        return _INCLUDE.sub(include, _PRAGMA_ONCE.sub(b"", program.files[name]))

    return b"\n".join(filter(None, map(expand, (program.main, *program.others))))


def _join_java(program: ProgramFiles) -> bytes:
    """Put the imports first, and leave only the main file's class public."""
    texts = [program.files[program.main]]
    texts += [_JAVA_PUBLIC.sub(b"", program.files[name]) for name in program.others]
    own = {name for text in texts for name in _JAVA_PACKAGE.findall(text)}
    lines = (line for text in texts for line in _JAVA_IMPORT.finditer(text))
    imports = dict.fromkeys(line[0].strip() for line in lines if line[1] not in own)
    bodies = (_JAVA_IMPORT.sub(b"", _JAVA_PACKAGE.sub(b"", text)).strip() for text in texts)
    return b"\n\n".join((b"\n".join(imports), *bodies)).lstrip() + b"\n"


def _join_python(program: ProgramFiles) -> bytes:
    """Put the other modules' text before the main file, with a finder that imports them."""
    modules = {
        posixpath.splitext(name)[0].replace("/", "."): program.files[name]
        for name in program.others
    }
    table = "".join(f"        {name!a}: {data!r},\n" for name, data in modules.items())
    finder = Path(__file__).with_name("modules.py.txt").read_text().replace("MODULES\n", table)
    main = program.files[program.main]
    # A `__future__` import must stay the first statement.
    text = b"".join((*_PYTHON_FUTURE.findall(main), finder.encode(), _PYTHON_FUTURE.sub(b"", main)))
    if len(text) > MAX_SOURCE_BYTES:
        raise InputError("its files are too large to be joined")
    return text

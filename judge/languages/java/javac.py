"""Compile Java files into `out`, with the long-lived `CompileServer` or else with a new javac.

A request to the server is the flags, then each file's path and text. Its answer is `ok` or
`failed`, what javac printed, then each class's name and bytes. Each part is length-prefixed.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from judge.languages import installed
from judge.languages.java.jdk import Jdk
from judge.languages.language import BuildFolder, ToolOutput

SERVER_PACKAGE = "judge_compiler"
# Without `-XDstringConcat=inline`, setting up string concatenation would cost each case 20 ms.
_FLAGS = ("-encoding", "UTF-8", "-proc:none", "-nowarn", "-XDstringConcat=inline")
# Without `-XDuseUnsharedTable`, each compilation reuses the name table of the one before it.
_SERVER_FLAGS = " ".join((*_FLAGS, "-XDuseUnsharedTable=true"))
_CLASS_NAME = re.compile(r"(?:[\w$]{1,60}\.){0,20}[\w$]{1,200}", re.ASCII)
_PREFIX_BYTES = 4


def compile_solution(
    jdk: Jdk, folder: BuildFolder, files: Mapping[str, bytes], flags: tuple[str, ...]
) -> ToolOutput:
    """Compile with the server, or with a new javac if there are flags, which may name files."""
    flags = *installed.setting("JAVACFLAGS"), *flags
    output = None if flags else _compile_by_server(jdk, folder, files)
    return output or compile_alone(jdk, folder, files, *flags)


def compile_alone(
    jdk: Jdk, folder: BuildFolder, files: Mapping[str, bytes], *flags: str
) -> ToolOutput:
    for path, data in files.items():
        folder.write(path, data)
    wants_warnings = any(flag.startswith(("-Xlint", "-Werror")) for flag in flags)
    usual = (flag for flag in _FLAGS if not (wants_warnings and flag == "-nowarn"))
    return folder.run(jdk.compiler(), *usual, "-cp", "driver", *flags, *files, "-d", "out")


def _compile_by_server(
    jdk: Jdk, folder: BuildFolder, files: Mapping[str, bytes]
) -> ToolOutput | None:
    """Compile with the server. Return None if it breaks, or a class name is unsafe as a path."""
    parts = (part for path, data in files.items() for part in (path.encode(), data))
    server = jdk.server(f"{SERVER_PACKAGE}.CompileServer")
    if (answer := folder.ask(server, _joined((_SERVER_FLAGS.encode(), *parts)))) is None:
        return None
    outcome, printed, *made = _parts(answer)
    text = printed.decode(errors="replace")
    if outcome != b"ok":
        return ToolOutput(False, text) if "error: " in text else None
    classes = dict(zip(map(bytes.decode, made[::2]), made[1::2], strict=True))
    if not all(map(_CLASS_NAME.fullmatch, classes)):
        return None
    for name, data in classes.items():
        folder.write(f"out/{name.replace('.', '/')}.class", data)
    return ToolOutput(True, text)


def _joined(parts: Iterable[bytes]) -> bytes:
    return b"".join(len(part).to_bytes(_PREFIX_BYTES) + part for part in parts)


def _parts(data: bytes) -> Iterator[bytes]:
    end = 0
    while end < len(data):
        start = end + _PREFIX_BYTES
        end = start + int.from_bytes(data[start - _PREFIX_BYTES : start])
        yield data[start:end]

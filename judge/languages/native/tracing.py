"""Run a compiler or a linker, and find out which of this machine's files it reads."""

import os
import re
from collections.abc import Iterator, Set

from judge.languages.language import BuildFolder, ToolOutput
from judge.languages.native.compiler import Compiler

_SYSTEM_HEADERS = ("/usr/local/include", "/usr/include")
# A rule for `make` has a backslash before a space or `#` in a name, and `$` twice.
_WORD = re.compile(r"(?:\\[ #]|\S)+")
_ESCAPED = re.compile(r"\\([ #])|\$(\$)")
# A linker names an input as `path`, `path(member)`, `(path)member` or `-lname (path)`.
_LINKED = re.compile(
    r"^(?:-l\S+ )?\(?(/.*?|[\w/]+\.o)(?:\(.*\)|\)\S*)?\n|^\S+: mode \w+\n", re.MULTILINE
)


def compile_traced(
    compiler: Compiler, folder: BuildFolder, target: str, *arguments: str
) -> ToolOutput:
    """Make the object file `target`."""
    rule = folder.path / f"_judge-{os.urandom(4).hex()}.d"
    output = folder.run(compiler.tool(), *arguments, "-o", target, "-MD", "-MF", rule.name)
    if not rule.is_file():  # It gave up early, as it does at a header that it cannot open.
        folder.mark_transient()
        return output
    words = _WORD.findall(os.fsdecode(rule.read_bytes()))
    paths = (_ESCAPED.sub(r"\1\2", word) for word in words)
    headers = {
        it if it.startswith("/") else os.path.normpath(folder.path / it)
        for it in paths
        if it.startswith("/") or os.path.normpath(it).startswith("../")
    }
    # A new file in one of these could be found before a header, or by `__has_include`.
    searched = {*compiler.search_folders, *_SYSTEM_HEADERS, *map(os.path.dirname, headers)}
    names = {name for path in searched for name in path.split("/")}
    folder.note_read([*headers, *(it for path in searched for it in _searched(path, names))])
    return output


def link_traced(compiler: Compiler, folder: BuildFolder, *arguments: str) -> ToolOutput:
    output = folder.run(compiler.tool(), *arguments, "-Wl,-t")

    def note(line: re.Match[str]) -> str:
        if line[1] and not (folder.path / line[1]).is_file():
            return line[0]
        if line[1] and line[1].startswith("/"):
            folder.note_read([line[1]])
        return ""

    return ToolOutput(output.succeeded, _LINKED.sub(note, output.text))


def _searched(folder: str, names: Set[str]) -> Iterator[str]:
    """Give a folder, its precompiled headers, and likewise those inside it that have `names`."""
    yield folder
    if os.path.isdir(folder) and os.access(folder, os.R_OK):
        for entry in list(os.scandir(folder)):
            if entry.name.endswith(".gch"):
                yield entry.path
            elif entry.name in names and entry.is_dir(follow_symlinks=False):
                yield from _searched(entry.path, names)

"""A GCC or Clang on this machine: how to run it, and what its errors mean."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from judge.languages import installed
from judge.languages.language import (
    BuildFolder,
    CompileError,
    Tool,
    ToolOutput,
    TransientCompileError,
)
from judge.model.text import shorten
from judge.sandbox.program import SYSTEM_LIBRARIES

_PARTS = ("bin", "include", "lib", "lib64", "libexec")
_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH")
_PASSED_ON = ("PATH", "SDKROOT", "DEVELOPER_DIR", *_SEARCH_PATHS)
_FOLDER_FLAG = re.compile(
    r"(?:^|\0)(?:-I|-L|-B|-isystem|-iquote|-idirafter|--sysroot=?)\0?(/[^\0]*)"
)
_STANDARD_FLAG = re.compile("--?std=(.*)")
# A static link drops weakly referenced symbols. A libstdc++ built for a glibc before 2.34, as
# conda's is, refers weakly to these `pthread_` functions, so they are linked by name.
_THREAD_CALLS = """
    create join detach once cancel self equal key_create key_delete getspecific setspecific
    mutex_init mutex_destroy mutex_lock mutex_trylock mutex_timedlock mutex_unlock
    mutexattr_init mutexattr_settype mutexattr_destroy
    cond_init cond_destroy cond_signal cond_broadcast cond_wait cond_timedwait
"""
_WRAPPED = ("fopen", "fopen64", "freopen", "tmpfile")  # runtime.c defines their wrappers.
_ERROR = re.compile(
    r"^(?:[^\n]*?: )?(?:(?:fatal )?error|sorry, unimplemented): (.*)", re.IGNORECASE | re.MULTILINE
)
_LINK_ERROR = re.compile(r"(?:undefined (?:reference|symbol)|multiple definition|relocation tr).*")
_OUT_OF_MEMORY = re.compile(r"^(?:cc1\w*: |LLVM ERROR: )out of memory|^virtual memory exh", re.M)
_NO_HEADER = re.compile("No such file or directory|file not found|Permission denied")
_WHERE_HEADERS_ARE = (
    "the compiler is given only its own headers, those in a folder that 'include' names, and those"
    " in an absolute folder that -I names in $CXXFLAGS or $CFLAGS"
)
_SYSTEM_HEADERS = ("/usr/local/include", "/usr/include")
# In the dependency file from `-MD`, a space or `#` in a name has a backslash, and `$` is doubled.
_WORD = re.compile(r"(?:\\[ #]|\S)+")
_ESCAPED = re.compile(r"\\([ #])|\$(\$)")
# A linker names an input as `path`, `path(member)`, `(path)member` or `-lname (path)`.
_LINKED = re.compile(
    r"^(?:-l\S+ )?\(?(/.*?|[\w/]+\.o)(?:\(.*\)|\)\S*)?\n|^\S+: mode \w+\n", re.MULTILINE
)


@dataclass(frozen=True, slots=True)
class Compiler:
    """An installed compiler, with the user's flags, which are passed after the judge's own."""

    command: tuple[str, ...]
    flags: tuple[str, ...]
    link_flags: tuple[str, ...]
    standard: str | None
    """The standard that the user chose with `-std=`, if any. That flag is not in `flags`."""

    @classmethod
    def find(cls, variable: str, names: tuple[str, ...], flags: tuple[str, ...]) -> Self | None:
        command, link_flags = installed.find(variable, *names), installed.setting("LDFLAGS")
        chosen = [match[1] for flag in flags if (match := _STANDARD_FLAG.fullmatch(flag))]
        others = tuple(flag for flag in flags if not _STANDARD_FLAG.fullmatch(flag))
        return cls(command, others, link_flags, chosen[-1] if chosen else None) if command else None

    @property
    def version(self) -> str:
        return installed.ask(*self.command, "--version").partition("\n")[0] or self.command[0]

    @property
    def is_gcc(self) -> bool:
        return "Free Software Foundation" in installed.ask(*self.command, "--version")

    @property
    def has_sanitizers(self) -> bool:
        return any(flag.startswith("-fsanitize=") for flag in self.flags)

    @property
    def fails_on_warnings(self) -> bool:
        """Whether the user's flags turn some warnings into errors."""
        return any(word.startswith(("-Werror", "-pedantic-errors")) for word in self._words)

    @property
    def fingerprint(self) -> str:
        settings = [os.environ.get(name) for name in _PASSED_ON if name != "PATH"]
        return repr((self, self.version, installed.stamps(self._words), settings))

    @property
    def search_folders(self) -> tuple[str, ...]:
        """The header and library folders that the user's flags and environment variables name."""
        named = (
            *_FOLDER_FLAG.findall("\0".join(self._words)),
            *(path for name in _SEARCH_PATHS for path in os.environ.get(name, "").split(":")),
        )
        return tuple(filter(os.path.isabs, named))

    @property
    def library_folders(self) -> tuple[str, ...]:
        """The folders in which a dynamically linked program finds its libraries."""
        folders = (str(prefix / part) for prefix in self._prefixes for part in ("lib", "lib64"))
        return tuple(dict.fromkeys((*SYSTEM_LIBRARIES, *folders)))

    def tool(self, *command: str) -> Tool:
        """Return a Tool that runs the compiler, or `command` with the same access to files."""
        readable = [
            *self.library_folders,
            *(word for word in self.command if os.path.isabs(word)),
            *(str(prefix / part) for prefix in self._prefixes for part in _PARTS),
            *(str(target) for prefix in self._prefixes for target in prefix.glob("*-linux-*")),
            *self.search_folders,
        ]
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        environment |= {"LC_ALL": "C", "CCACHE_DISABLE": "1"}
        folders = tuple(dict.fromkeys(filter(os.path.isabs, readable)))
        return Tool(command or self.command, folders, tuple(environment.items()))

    def linkings(self) -> list[tuple[str, ...]]:
        """Return the sets of linker flags to try, static first, as it halves the startup time."""
        if sys.platform != "linux":
            return [()]
        # Before glibc 2.34, a static program with only part of libpthread crashes.
        threads = ["-Wl,--whole-archive", "-lpthread", "-Wl,--no-whole-archive"]
        needed = ("__pthread_key_create", *(f"pthread_{call}" for call in _THREAD_CALLS.split()))
        threads += [f"-Wl,-u,{name}" for name in needed]
        wraps = [f"-Wl,--wrap={name}" for name in _WRAPPED]
        extra = [folder for folder in self.library_folders if folder not in SYSTEM_LIBRARIES]
        search = [f"-Wl,-rpath,{folder}" for folder in extra if os.path.isdir(folder)]
        # `-no-pie` fixes the addresses, so that `addr2line` can trace a crash to its line.
        dynamic = ("-no-pie", *wraps, *search)
        return [dynamic] if self.has_sanitizers else [("-static", *wraps, *threads), dynamic]

    @property
    def _words(self) -> tuple[str, ...]:
        return *self.command, *self.flags, *self.link_flags

    @property
    def _prefixes(self) -> list[Path]:
        prefixes = ("/", "/usr", "/usr/local", *installed.prefixes(self.command[:1]))
        return list(map(Path, dict.fromkeys(prefixes)))


def diagnose(text: str, names: Mapping[str, str]) -> CompileError:
    """Parse a failed compile or link. `names` maps base names to the names that the user knows."""
    if _OUT_OF_MEMORY.search(text):
        return TransientCompileError("the compiler ran out of memory")
    files = "|".join(map(re.escape, names))
    own_file = re.compile(rf"(?<![^\s(])(?!/usr/)(?:[^\s(]*/)?({files})(?=:)")
    text = re.sub(r"^(?:In file included| +) from _judge.*\n", "", text, flags=re.MULTILINE)
    # `#error` lets a source print any text, so a line number may be absurdly long.
    place = rf"{own_file.pattern}:(\d{{1,9}})\b"
    if error := _LINK_ERROR.search(text):
        message, lines = error[0], re.findall(place, text[: error.start()])
    elif error := _ERROR.search(text):
        # An error inside a template of the library comes after the line that used it.
        message = error[1]
        lines = re.findall(place, text[: error.end()]) or re.findall(place, text)[:1]
    else:
        message, lines = text.strip().partition("\n")[0] or "the compiler failed", []
    file, line = (names[lines[-1][0]], int(lines[-1][1])) if lines else ("", None)
    message = shorten(message, 300)
    details = own_file.sub(lambda path: names[path[1]], text).strip()
    if _NO_HEADER.search(message):
        return TransientCompileError(f"{message}; {_WHERE_HEADERS_ARE}", line, details, file)
    return CompileError(message, line, details, file)


def compile_traced(
    compiler: Compiler, folder: BuildFolder, target: str, *arguments: str
) -> ToolOutput:
    """Compile to `target`, and record the headers read as dependencies of the build."""
    rule = folder.path / f"_judge-{os.urandom(4).hex()}.d"
    output = folder.run(compiler.tool(), *arguments, "-o", target, "-MD", "-MF", rule.name)
    if not rule.is_file():  # The compiler stopped early, as it does at a missing header.
        folder.mark_transient()
        return output
    words = _WORD.findall(os.fsdecode(rule.read_bytes()))
    paths = (_ESCAPED.sub(r"\1\2", word) for word in words)
    headers = {
        path if path.startswith("/") else os.path.normpath(folder.path / path)
        for path in paths
        if path.startswith("/") or os.path.normpath(path).startswith("../")
    }
    # A new file in one of these folders could hide a header, or change `__has_include`.
    searched = {*compiler.search_folders, *_SYSTEM_HEADERS, *map(os.path.dirname, headers)}
    names = {name for path in searched for name in path.split("/")}
    folder.note_read([*headers, *(path for top in searched for path in _search_paths(top, names))])
    return output


def link_traced(compiler: Compiler, folder: BuildFolder, *arguments: str) -> ToolOutput:
    """Link, and record the libraries read as dependencies of the build."""
    output = folder.run(compiler.tool(), *arguments, "-Wl,-t")

    def note(line: re.Match[str]) -> str:
        # The line may be a message too long for a path, at which `Path.is_file` would raise.
        if line[1] and not os.path.isfile(folder.path / line[1]):
            return line[0]
        if line[1] and line[1].startswith("/"):
            folder.note_read([line[1]])
        return ""

    return ToolOutput(output.succeeded, _LINKED.sub(note, output.text))


def _search_paths(folder: str, names: Set[str]) -> Iterator[str]:
    """Yield a folder and its `.gch` files, then recurse into its subfolders that are in `names`."""
    yield folder
    if os.path.isdir(folder) and os.access(folder, os.R_OK):
        for entry in list(os.scandir(folder)):
            if entry.name.endswith(".gch"):
                yield entry.path
            elif entry.name in names and entry.is_dir(follow_symlinks=False):
                yield from _search_paths(entry.path, names)

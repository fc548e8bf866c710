"""The commands that start a solution in pdb or gdb, stopped at its first line."""

import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from judge.languages import naming, sources
from judge.languages.cpp import locating
from judge.languages.native.language import main_path
from judge.model.diagnostic import InputError
from judge.model.kinds import Called, Kind
from judge.model.source import Source
from judge.model.suite import Solution
from judge.sandbox.launcher.protocol import ANSWER, REQUEST
from judge.sandbox.program import Program

_PRELUDE = ".prelude"


@dataclass(frozen=True, slots=True)
class Debuggee:
    """A solution to debug, with the files that hold its stdin and its request of calls."""

    source: Source
    kind: Kind
    program: Program
    stdin: Path
    request: Path
    argv: tuple[str, ...] = ()


class Pdb:
    """Debugs Python. `command` must run in a folder that holds `files`."""

    name = "pdb"

    def files(self, debuggee: Debuggee) -> dict[str, bytes]:
        files = (debuggee.source.main, *debuggee.source.companions)
        return {file.name: file.data for file in files} | {_PRELUDE: debuggee.program.prelude}

    def command(self, debuggee: Debuggee) -> list[str]:
        assert debuggee.program.resident
        paths = _PRELUDE, str(debuggee.stdin), str(debuggee.request)
        module = "judge.languages.python.debugging"
        preload = ",".join(debuggee.program.resident.preload)
        return [sys.executable, "-P", "-m", module, *paths, preload, *debuggee.argv]


class Gdb:
    """Debugs C and C++. `command` must run in a folder that holds `files`."""

    name = "gdb"

    def files(self, debuggee: Debuggee) -> dict[str, bytes]:
        main, others = debuggee.source.main, debuggee.source.companions
        return {file.name: file.data for file in others} | {main_path(debuggee.source): main.data}

    def command(self, debuggee: Debuggee) -> list[str]:
        stdin, request = (shlex.quote(str(path)) for path in (debuggee.stdin, debuggee.request))
        redirections = f"< {stdin} {REQUEST}< {request} {ANSWER}> /dev/null"
        script = [
            f"set args {shlex.join(debuggee.argv)} {redirections}",
            "skip -rfunction ^(std|__gnu_cxx|judge_driver)::",
            *_pretty_printers(),
            *_breakpoints(debuggee),
            "run",
        ]
        # gdb passes `set args` to $SHELL, and not every shell has this syntax for redirections.
        gdb = ["env", "SHELL=/bin/sh", "gdb", "-quiet"]
        return [*gdb, *(arg for line in script for arg in ("-ex", line)), *debuggee.program.command]


Debugger: TypeAlias = Pdb | Gdb


def debugger_for(solution: Solution) -> Debugger:
    """Choose pdb or gdb. Raise InputError unless the language is the built-in Python, C or C++."""
    language = "" if solution.source.language else solution.language
    if language == "python":
        return Pdb()
    if language in ("c", "cpp"):
        if not shutil.which("gdb"):
            raise InputError("gdb is not installed", help="install it, and put it on the PATH")
        return Gdb()
    raise InputError(
        f"--debugger is for Python, C and C++, and this solution is in {solution.language}",
        help="without it, `judge try` shows what the solution prints, and where it crashes",
    )


def _pretty_printers() -> list[str]:
    """Return gdb commands to load libstdc++'s pretty-printers, which a static program lacks."""
    folder = next(Path("/usr/share").glob("gcc*/python/libstdcxx"), None)
    if not folder:
        return []
    return [
        f"python import sys; sys.path.append({str(folder.parent)!r})",
        "python import libstdcxx.v6; libstdcxx.v6.register_libstdcxx_printers(None)",
    ]


def _breakpoints(debuggee: Debuggee) -> list[str]:
    if not isinstance(kind := debuggee.kind, Called):
        return ["break main"]
    files = (debuggee.source.main, *debuggee.source.companions)
    code = sources.code_only("\n".join(file.text for file in files))
    names = (name for function in kind.functions for name in naming.function_names(kind, function))
    defined = [name for name in names if re.search(rf"\b{re.escape(name)}\s*\(", code)]
    owners = (name for name in naming.class_names(kind) if locating.defines_type(code, name))
    # Without a scope or `-qualified`, `break get` would also stop in `std::get`.
    scope = next((f"{owner}::" for owner in owners), "-qualified ")
    # `catch throw` stops at the throw. By the time the driver catches it, the frames are gone.
    return [*(f"break {scope}{name}" for name in defined), "catch throw"]

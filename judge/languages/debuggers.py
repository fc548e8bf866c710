"""The commands that start a solution in pdb or gdb, stopped at its first line."""

import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from judge.languages import naming, sources
from judge.languages.cpp import locating
from judge.languages.native.language import main_path
from judge.model.diagnostic import InputError
from judge.model.kinds import Kind, Stdio
from judge.model.source import Source
from judge.model.suite import Solution
from judge.sandbox.launcher.protocol import ANSWER, REQUEST
from judge.sandbox.program import Program

_PRELUDE = ".prelude"


@dataclass(frozen=True, slots=True)
class Debuggee:
    """What is to be debugged, and the files that hold its job."""

    source: Source
    kind: Kind
    program: Program
    stdin: Path
    request: Path


class Debugger(Protocol):
    name: str

    def files(self, debuggee: Debuggee) -> dict[str, bytes]:
        """Return what must be in the folder where the command runs."""

    def command(self, debuggee: Debuggee) -> list[str]: ...


class Pdb:
    name = "pdb"

    def files(self, debuggee: Debuggee) -> dict[str, bytes]:
        own = (debuggee.source.main, *debuggee.source.companions)
        return {file.name: file.data for file in own} | {_PRELUDE: debuggee.program.prelude}

    def command(self, debuggee: Debuggee) -> list[str]:
        assert debuggee.program.resident
        paths = _PRELUDE, str(debuggee.stdin), str(debuggee.request)
        module = "judge.languages.python.debugging"
        return [sys.executable, "-P", "-m", module, *paths, *debuggee.program.resident.preload]


class Gdb:
    name = "gdb"

    def files(self, debuggee: Debuggee) -> dict[str, bytes]:
        main, others = debuggee.source.main, debuggee.source.companions
        return {it.name: it.data for it in others} | {main_path(debuggee.source): main.data}

    def command(self, debuggee: Debuggee) -> list[str]:
        stdin, request = (shlex.quote(str(it)) for it in (debuggee.stdin, debuggee.request))
        orders = [
            f"set args < {stdin} {REQUEST}< {request} {ANSWER}> /dev/null",
            "skip -rfunction ^(std|__gnu_cxx|judge_driver)::",
            *_printers(),
            *_breakpoints(debuggee),
            "run",
        ]
        # gdb has $SHELL make the redirections, and not every shell writes them so.
        start = ["env", "SHELL=/bin/sh", "gdb", "-quiet"]
        return [*start, *(word for it in orders for word in ("-ex", it)), *debuggee.program.command]


def debugger_for(solution: Solution) -> Debugger:
    """Raise InputError if there is none, as for every language of the workspace's own."""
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


def _printers() -> list[str]:
    """gdb shows a vector's items only with these, which it does not load for a static program."""
    folder = next(Path("/usr/share").glob("gcc*/python/libstdcxx"), None)
    if not folder:
        return []
    return [
        f"python import sys; sys.path.append({str(folder.parent)!r})",
        "python import libstdcxx.v6; libstdcxx.v6.register_libstdcxx_printers(None)",
    ]


def _breakpoints(debuggee: Debuggee) -> list[str]:
    if isinstance(kind := debuggee.kind, Stdio):
        return ["break main"]
    files = (debuggee.source.main, *debuggee.source.companions)
    code = sources.code_only("\n".join(it.text for it in files))
    names = (name for it in kind.functions for name in naming.function_names(kind, it))
    found = [name for name in names if re.search(rf"\b{re.escape(name)}\s*\(", code)]
    owners = (it for it in naming.class_names(kind) if locating.defines_type(code, it))
    # An unqualified name would match in every scope, as `get` does `std::get`.
    scope = next((f"{owner}::" for owner in owners), "-qualified ")
    # The driver catches what a call throws, and by then its frames are gone.
    return [*(f"break {scope}{name}" for name in found), "catch throw"]

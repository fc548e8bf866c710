"""Recognise failures that are caused by the limits (`ulimit`) that the judge itself runs under.

Such a failure is the judge's, unless a solution hits the limit, which it can do on purpose.
"""

import os
import re
import resource
import signal
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from judge.model.diagnostic import DiagnosticError
from judge.model.limits import MB, Limits, format_bytes, format_seconds
from judge.sandbox.launcher.kernel import IS_LINUX
from judge.sandbox.launcher.protocol import MAX_DESCRIPTORS, MAX_THREADS
from judge.sandbox.program import Execution, Program

# What the C library and the runtimes say when they are refused something.
_NO_FILES = re.compile("Too many open files|EMFILE|Error 24")
_NO_THREADS = re.compile(
    "Resource temporarily unavailable|EAGAIN|(?:start new|create native) thread|[Cc]annot fork"
)
_NO_MEMORY = re.compile(
    "Cannot allocate memory|MemoryError|out of memory|memory exhausted"
    f"|failed to map segment|[Cc]ould not (?:reserve|allocate)|{_NO_THREADS.pattern}"
)
_NO_ROOM = re.compile("File too large|File size limit exceeded|No space left on device")
_OVERFLOW_SIGNALS = (signal.SIGSEGV,) if IS_LINUX else (signal.SIGSEGV, signal.SIGBUS)
_FEW_THREADS = 2 * MAX_THREADS
"""A thread limit below this is low, as it covers all of a user's or a container's programs."""


@dataclass(frozen=True, slots=True)
class _Ceiling:
    """A resource limit that the judge runs under, and the error text that hitting it produces."""

    description: str
    is_low: bool
    """Whether a program could hit this limit while staying within its own limits."""
    symptom: re.Pattern[str]


def describe_failure(error: BaseException) -> str:
    """Return the message for a judge error, naming any resource limit that may have caused it."""
    if isinstance(error, DiagnosticError):
        return with_limits(str(error)) if is_shortage(error) else str(error)
    return with_limits(f"the judge failed: {type(error).__name__}: {error}".removesuffix(": "))


def is_shortage(error: BaseException) -> bool:
    """Whether an exception means that a resource ran out, so that its traceback is of no use."""
    text = f"{type(error).__name__}: {error}"
    return _tells_of_shortage(text) or bool(_NO_ROOM.search(text))


def with_limits(message: str) -> str:
    """Append to an error message the resource limits that it points to, or else any low ones."""
    matching = [limit for limit in _ceilings() if limit.symptom.search(message)]
    low = [limit for limit in matching if limit.is_low]
    texts = [limit.description for limit in low or matching] or low_limits()
    return "; ".join([message, *(text for text in texts if text not in message)])


def low_limits() -> tuple[str, ...]:
    """Describe each of the judge's own resource limits that is low enough to change a result."""
    return tuple(limit.description for limit in _ceilings() if limit.is_low)


def _tells_of_shortage(said: str) -> bool:
    """Whether an error text says that descriptors, threads or memory ran out."""
    return any(symptom.search(said) for symptom in (_NO_FILES, _NO_THREADS, _NO_MEMORY))


def may_be_machines_doing(execution: Execution, said: str) -> bool:
    """Whether a process failed as it would on an overloaded machine. A program can fake this."""
    return (execution.status == -signal.SIGKILL and not execution.stop) or _tells_of_shortage(said)


def limit_met(execution: Execution, said: str, program: Program, limits: Limits) -> str:
    """Describe the judge's own limit that a failed process may have hit first, or return "".

    `said` is its error output. A program can print anything, so that counts only if the limit is
    low.
    """
    if execution.stop or execution.memory > limits.memory:
        return ""
    cpu, stack = _hard(resource.RLIMIT_CPU), _largest_stack()
    if cpu <= limits.time and execution.status == -signal.SIGKILL and execution.cpu > 0.8 * cpu:
        return _cpu_limit(cpu)
    # A crash just after an allocation was refused is not a stack overflow.
    has_crashed = -execution.status in _OVERFLOW_SIGNALS and not _NO_MEMORY.search(said)
    has_overflowed = has_crashed or "RecursionError" in said
    if has_overflowed and stack < limits.memory and execution.memory > 0.8 * stack:
        return _stack_limit(stack)
    if execution.status == -signal.SIGXFSZ:
        said += signal.strsignal(signal.SIGXFSZ) or ""
    ceilings = _ceilings(limits.memory + program.reserve, limits.output)
    hit = (ceiling for ceiling in ceilings if ceiling.is_low and ceiling.symptom.search(said))
    return "; ".join(ceiling.description for ceiling in hit)


def allow_many_files() -> None:
    """Raise the soft limit on open files, whose usual 1,024 is too few for many workers."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY:
        with suppress(ValueError, OSError):
            wanted = int(min(_hard(resource.RLIMIT_NOFILE), 2**16))
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _ceilings(memory: float = inf, output: float = 1024 * MB) -> Iterator[_Ceiling]:
    """Yield each finite resource limit that the judge runs under, from `ulimit` or its cgroup.

    `memory` and `output` are the bytes that a program needs. A limit below that counts as low.
    """
    if (files := _soft(resource.RLIMIT_NOFILE)) < inf:
        description = f"open files are limited to {files} (ulimit -n)"
        yield _Ceiling(description, _hard(resource.RLIMIT_NOFILE) < MAX_DESCRIPTORS, _NO_FILES)
    nproc = _soft(resource.RLIMIT_NPROC) if os.getuid() else inf  # Root is exempt.
    for threads, setting in ((nproc, "ulimit -u"), (_cgroup_threads(), "the cgroup's pids.max")):
        if threads < inf:
            description = f"processes and threads are limited to {threads} ({setting})"
            yield _Ceiling(description, threads < _FEW_THREADS, _NO_THREADS)
    for what, size, option, needed, symptom in (
        ("address space", _soft(resource.RLIMIT_AS), "v", memory, _NO_MEMORY),
        ("allocated memory", _soft(resource.RLIMIT_DATA), "d", memory, _NO_MEMORY),
        ("a file's size", _soft(resource.RLIMIT_FSIZE), "f", output, _NO_ROOM),
    ):
        if size < inf:
            description = f"{what} is limited to {format_bytes(int(size))} (ulimit -{option})"
            yield _Ceiling(description, size < needed, symptom)
    if (cpu := _hard(resource.RLIMIT_CPU)) < inf:
        yield _Ceiling(_cpu_limit(cpu), True, re.compile("CPU time limit exceeded"))
    if (stack := _largest_stack()) < inf:
        yield _Ceiling(_stack_limit(stack), True, re.compile("stack overflow"))


def _cpu_limit(seconds: float) -> str:
    return f"a process's CPU time is limited to {format_seconds(seconds)} (ulimit -t)"


def _stack_limit(size: float) -> str:
    shown = round(size / MB) * MB if size > 4 * MB else int(size)  # macOS's 8MB is 8,176KB.
    return f"the stack is limited to {format_bytes(shown)} (ulimit -s)"


def _largest_stack() -> float:
    """Return the most stack that a program gets. Only on Linux is the soft limit raised for it."""
    return _hard(resource.RLIMIT_STACK) if IS_LINUX else _soft(resource.RLIMIT_STACK)


def _soft(kind: int) -> float:
    return _finite(resource.getrlimit(kind)[0])


def _hard(kind: int) -> float:
    return _finite(resource.getrlimit(kind)[1])


def _finite(value: int) -> float:
    return inf if value == resource.RLIM_INFINITY else value


def _cgroup_threads() -> float:
    try:
        with open("/sys/fs/cgroup/pids.max") as file:
            return int(file.read())
    except (OSError, ValueError):
        return inf

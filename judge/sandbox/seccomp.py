"""Build the launcher's and the child's seccomp filters, as BPF programs.

Loading a filter costs in proportion to its length. So the long list of allowed calls is loaded
once, by the launcher, and inherited; each child adds a short filter that takes back the few calls
which only the launcher may make.
"""

import errno
import os
import struct
from dataclasses import dataclass
from typing import TypeAlias

from judge.sandbox import syscalls
from judge.sandbox.launcher.kernel import PR_SET_PDEATHSIG, SIGKILL

# Machine -> its column in `syscalls`, and its AUDIT_ARCH.
ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16
_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_FIRST_RECENT_CALL = 424

_CLONE_THREAD, _CLONE_NAMESPACES = 0x00010000, 0x7E020000
_O_ACCMODE, _O_CREAT, _O_TRUNC = 0o3, 0o100, 0o1000
_AF_UNIX, _SOCK_STREAM, _SOCK_SEQPACKET, _SOCK_TYPE_MASK = 1, 1, 5, 0xF
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX and TCGETS2.
_IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451, 0x802C542A)
# F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL and F_DUPFD_CLOEXEC. Not F_SETOWN, which signals.
_FCNTLS = (0, 1, 2, 3, 4, 1030)
# F_GETLK, F_SETLK and F_SETLKW, without which SQLite opens no file.
_LOCKS = (5, 6, 7)
# PR_SET_NAME, PR_GET_NAME, PR_SET_SECCOMP, and for a JVM on arm64, PR_SVE_SET_VL and PR_SVE_GET_VL.
_PRCTLS = (15, 16, 22, 50, 51)

_Step: TypeAlias = tuple[int, int, str | None, str | None]
"""A BPF instruction: its opcode, its operand, and the labels to jump to if true and if false."""
_Code: TypeAlias = list[_Step | str]

_ENDINGS: _Code = [
    "refuse",
    (_RETURN, _ERRNO | errno.EPERM, None, None),
    "allow",
    (_RETURN, _ALLOW, None, None),
]
_OWN_PID = 0xFFFFFFFF


@dataclass(frozen=True, slots=True)
class Needs:
    """Whether a launcher's programs need to call `execve`, start processes and write files."""

    executes: bool
    spawns: bool
    writes: bool


def is_supported() -> bool:
    return os.uname().machine in ARCHITECTURES and struct.calcsize("P") == 8


def launcher_filter(machine: str, needs: Needs, has_landlock: bool) -> tuple[bytes, int | None]:
    """Build the filter that allows only the calls in `syscalls`. Children inherit it."""
    column, architecture = ARCHITECTURES[machine]
    allowed = syscalls.HARMLESS | syscalls.LAUNCHING
    allowed |= syscalls.EXECUTING if needs.executes else {}
    allowed |= syscalls.SPAWNING if needs.spawns else {}
    allowed |= syscalls.WRITING if needs.writes else {}
    may_open_to_write = has_landlock or needs.writes
    labelled = {name: name for name in syscalls.GUARDED}
    if needs.writes:
        labelled |= dict.fromkeys(syscalls.IGNORED, "ignore")
        labelled |= dict.fromkeys(syscalls.UNSUPPORTED, "unsupported")
    numbers = _numbers(syscalls.GUARDED | syscalls.IGNORED | syscalls.UNSUPPORTED, column)
    code: _Code = [
        _load(_ARCHITECTURE),
        (_IF_EQUAL, architecture, None, "refuse"),
        _load(_NUMBER),
        *(_when(number, "allow") for number in _numbers(allowed, column).values()),
        *(_when(numbers[name], label) for name, label in labelled.items() if name in numbers),
        # Told that a recent call does not exist, libc falls back on an old one: clone for clone3.
        (_IF_AT_LEAST, _FIRST_RECENT_CALL, None, "refuse"),
        (_RETURN, _ERRNO | errno.ENOSYS, None, None),
        *_block("ignore", (_RETURN, _ERRNO | 0, None, None)),
        *_block("unsupported", (_RETURN, _ERRNO | errno.EOPNOTSUPP, None, None)),
        *_block("open", _argument(1), *_open_flag_checks(may_open_to_write)),
        *_block("openat", _argument(2), *_open_flag_checks(may_open_to_write)),
        *_block("ioctl", _argument(1), *_allow_only(_IOCTLS)),
        *_block("fcntl", _argument(1), *_allow_only(_FCNTLS + _LOCKS if needs.writes else _FCNTLS)),
        *_block("prlimit64", _argument(0), *_allow_only((0,))),
        *_block("clone", _argument(0), (_IF_ANY_BIT, _CLONE_NAMESPACES, "refuse", "allow")),
        # A connected pair reaches no one else, and asyncio and the JVM need one.
        *_block(
            "socketpair",
            _argument(0),
            (_IF_EQUAL, _AF_UNIX, None, "refuse"),
            _argument(1),
            (_AND, _SOCK_TYPE_MASK, None, None),
            # Rust starts a process with a SOCK_SEQPACKET pair.
            *_allow_only((_SOCK_STREAM, _SOCK_SEQPACKET) if needs.spawns else (_SOCK_STREAM,)),
        ),
        *_block(
            "prctl",
            _argument(0),
            *(_when(option, "allow") for option in _PRCTLS),
            (_IF_EQUAL, PR_SET_PDEATHSIG, None, "refuse"),
            _argument(1),
            *_allow_only((SIGKILL,)),
        ),
        *_ENDINGS,
    ]
    return _assemble(code)


def child_filter(machine: str, needs: Needs) -> tuple[bytes, int | None]:
    """Build a child's filter, which refuses new processes, signals to others and `memfd_create`."""
    numbers = _numbers(syscalls.GUARDED | syscalls.LAUNCHING, ARCHITECTURES[machine][0])
    forks = [numbers["fork"]] if "fork" in numbers and not needs.spawns else []
    code: _Code = [
        _load(_NUMBER),
        *(_when(number, "refuse") for number in forks),
        *(_when(numbers[name], "signal") for name in ("kill", "tkill", "tgkill")),
        _when(numbers["memfd_create"], "refuse"),  # No limit would count a file in memory.
        *([] if needs.writes else [_when(numbers["ftruncate"], "refuse")]),
        # A compiler's processes stay in one group, so that they can all be ended.
        _when(numbers["setpgid"], "refuse"),
        (_IF_EQUAL, numbers["clone"], "allow" if needs.spawns else None, "allow"),
        _argument(0),
        (_IF_ANY_BIT, _CLONE_THREAD, "allow", "refuse"),
        *_block("signal", _argument(0), *_allow_only((_OWN_PID,))),
        *_ENDINGS,
    ]
    return _assemble(code)


def _block(label: str, *steps: _Step) -> _Code:
    return [label, *steps]


def _open_flag_checks(may_write: bool) -> list[_Step]:
    if not may_write:
        return [(_IF_ANY_BIT, _O_ACCMODE | _O_CREAT | _O_TRUNC, "refuse", "allow")]
    # Before its third version, Landlock lets a file that is opened for reading be truncated.
    return [(_AND, _O_ACCMODE | _O_TRUNC, None, None), (_IF_EQUAL, _O_TRUNC, "refuse", "allow")]


def _numbers(calls: syscalls.Calls, column: int) -> dict[str, int]:
    return {name: number for name, row in calls.items() if (number := row[column]) is not None}


def _load(offset: int) -> _Step:
    return _LOAD, offset, None, None


def _argument(index: int) -> _Step:
    """Load a call argument's low 32 bits. The kernel reads no more of those tested here."""
    return _load(_ARGUMENTS + 8 * index)


def _when(value: int, label: str) -> _Step:
    return _IF_EQUAL, value, label, None


def _allow_only(values: tuple[int, ...]) -> list[_Step]:
    *others, last = values
    return [*(_when(value, "allow") for value in others), (_IF_EQUAL, last, "allow", "refuse")]


def _assemble(code: _Code) -> tuple[bytes, int | None]:
    """Return the BPF bytes, and the index of the 32-bit word where a child must put its pid."""
    steps: list[_Step] = []
    places: dict[str, int] = {}
    for item in code:
        if isinstance(item, str):
            places[item] = len(steps)
        else:
            steps.append(item)
    program, pid_word = b"", None
    for index, (operation, operand, *labels) in enumerate(steps):
        jumps = (places[label] - index - 1 if label else 0 for label in labels)
        program += struct.pack("<HBBI", operation, *jumps, operand)
        if operand == _OWN_PID:
            pid_word = 2 * index + 1
    return program, pid_word

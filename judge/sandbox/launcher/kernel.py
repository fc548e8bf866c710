"""The Linux calls that confine a process, for which Python has no wrappers."""

import ctypes
import errno
import os
import struct

_LANDLOCK_CREATE_RULESET, _LANDLOCK_ADD_RULE, _LANDLOCK_RESTRICT_SELF = 444, 445, 446
_LANDLOCK_VERSION = _LANDLOCK_PATH_BENEATH = 1
PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION = 0x20080522
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 1 << 1, 1 << 2
SIGKILL = 9

IS_LINUX = os.uname().sysname == "Linux"
if IS_LINUX:
    _libc = ctypes.CDLL(None, use_errno=True)
    _syscall, _prctl = _libc.syscall, _libc.prctl


def _checked(result: int, call: str) -> int:
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{call}: {os.strerror(number)}")
    return result


def landlock_abi() -> int:
    """Return the version of this kernel's Landlock, or 0 if it has none."""
    if not IS_LINUX:
        return 0
    return max(0, int(_syscall(_LANDLOCK_CREATE_RULESET, None, 0, _LANDLOCK_VERSION)))


def has_seccomp() -> bool:
    # A kernel that takes filters gets as far as failing to read this one.
    if not IS_LINUX or _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, None, 0, 0) == 0:
        return False
    return ctypes.get_errno() == errno.EFAULT


def drop_privileges(keep_file_access: bool) -> None:
    """Give up root's powers for good, such as raising limits.

    In a container, root often runs a Python that another user owns. Where Landlock decides what
    can be read, it can safely keep the power to ignore file modes.
    """
    _checked(_prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs")
    header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION, 0))
    held = (ctypes.c_uint32 * 6)()
    _checked(_libc.capget(header, held), "capget")
    kept = held[0] & (_CAP_DAC_OVERRIDE | _CAP_DAC_READ_SEARCH) if keep_file_access else 0
    _checked(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)), "capset")


def die_with_parent() -> None:
    if IS_LINUX:
        _prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0)


def create_ruleset(handled: bytes, rules: list[tuple[str, int]]) -> int:
    """Return a Landlock ruleset that grants each path its access, and nothing else."""
    ruleset = _checked(_syscall(_LANDLOCK_CREATE_RULESET, handled, len(handled), 0), "landlock")
    for path, access in rules:
        try:
            target = os.open(path, os.O_PATH)
        except OSError:
            continue  # What cannot be opened needs no rule.
        rule = struct.pack("=Qi", access, target)
        _checked(_syscall(_LANDLOCK_ADD_RULE, ruleset, _LANDLOCK_PATH_BENEATH, rule, 0), path)
        os.close(target)
    return ruleset


def enter_ruleset(ruleset: int) -> None:
    _checked(_syscall(_LANDLOCK_RESTRICT_SELF, ruleset, 0), "landlock")


class Filter:
    """A seccomp filter, laid out ahead of time so that a child has only to load it."""

    def __init__(self, code: bytes, pid_word: int | None) -> None:
        self._words = (ctypes.c_uint32 * (len(code) // 4)).from_buffer_copy(code)
        self._program = struct.pack("HP", len(code) // 8, ctypes.addressof(self._words))
        self._pid_word = pid_word

    def load(self) -> None:
        if self._pid_word is not None:
            self._words[self._pid_word] = os.getpid()
        _checked(_prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, self._program, 0, 0), "seccomp")

"""Make, through ctypes, the Linux system calls for which Python has no wrappers."""

import ctypes
import errno
import os
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from functools import partial as partial

    Call = Callable[[], object]
    """A system call with its arguments bound. It fails by raising, or by returning -1."""
else:
    from _functools import partial

_LANDLOCK_CREATE_RULESET, _LANDLOCK_ADD_RULE, _LANDLOCK_RESTRICT_SELF = 444, 445, 446
_LANDLOCK_VERSION = _LANDLOCK_PATH_BENEATH = 1
PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION = 0x20080522
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 1 << 1, 1 << 2
_NUMBERS = {
    "memfd_create": {"x86_64": 319, "aarch64": 279},
    "pidfd_open": {"x86_64": 434, "aarch64": 434},
}
SIGKILL = 9

IS_LINUX = os.uname().sysname == "Linux"
if IS_LINUX:
    _libc = ctypes.CDLL(None, use_errno=True)
    _syscall, _prctl = _libc.syscall, _libc.prctl


def _last_error(subject: str) -> OSError:
    number = ctypes.get_errno()
    return OSError(number, f"{subject}: {os.strerror(number)}")


def _checked(result: int, subject: str) -> int:
    if result < 0:
        raise _last_error(subject)
    return result


def perform(calls: "list[Call]") -> None:
    for call in calls:
        if call() == -1:
            raise _last_error("confinement failed")


def landlock_abi() -> int:
    """Return the version of this kernel's Landlock, or 0 if it has none."""
    if not IS_LINUX:
        return 0
    return max(0, int(_syscall(_LANDLOCK_CREATE_RULESET, None, 0, _LANDLOCK_VERSION)))


def has_seccomp() -> bool:
    # A kernel that supports filters fails with EFAULT when it tries to read this null one.
    if not IS_LINUX or _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, None, 0, 0) == 0:
        return False
    return ctypes.get_errno() == errno.EFAULT


def descriptor_call(name: str, *sample: object) -> "Callable[..., int] | None":
    """Return `os.memfd_create` or `os.pidfd_open`, or None if calling it with `sample` fails.

    A Python that was built for old systems, such as conda's, lacks them though the kernel does not.
    """
    call: Callable[..., int] | None = getattr(os, name, None)
    if call is None and IS_LINUX and (number := _NUMBERS[name].get(os.uname().machine)):

        def call(*arguments: object) -> int:
            return _checked(_syscall(number, *arguments), name)

    try:
        if call:
            os.close(call(*sample))
    except OSError:
        return None
    return call


def drop_privileges(keep_file_access: bool) -> None:
    """Permanently drop root's capabilities, such as the one to raise limits.

    In a container, root often runs a Python that another user owns. Where Landlock decides what can
    be read, the process can safely keep the capabilities to ignore file modes.
    """
    _checked(_prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs")
    header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION, 0))
    held = (ctypes.c_uint32 * 6)()
    _checked(_libc.capget(header, held), "capget")
    kept = held[0] & (_CAP_DAC_OVERRIDE | _CAP_DAC_READ_SEARCH) if keep_file_access else 0
    _checked(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)), "capset")


def dying_with_parent() -> "list[Call]":
    return [partial(_prctl, PR_SET_PDEATHSIG, SIGKILL)] if IS_LINUX else []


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


def entering_ruleset(ruleset: int) -> "Call":
    return partial(_syscall, _LANDLOCK_RESTRICT_SELF, ruleset, 0)


class Filter:
    """A seccomp filter, laid out ahead of time so that a child has only to load it."""

    def __init__(self, code: bytes, pid_word: int | None) -> None:
        self._code = ctypes.create_string_buffer(code)
        program = struct.pack("HP", len(code) // 8, ctypes.addressof(self._code))
        self.loading: Call = partial(_prctl, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program)
        words = memoryview(self._code).cast("B")[: len(code)].cast("I")
        self.pid_slot = words[pid_word:] if pid_word else [0]
        """A view into the filter: set item 0 to the one pid that the child may signal."""

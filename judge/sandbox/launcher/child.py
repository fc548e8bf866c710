"""Confine a forked child, and start the program in it."""

import os
import resource

from judge.sandbox.launcher import files, kernel, protocol
from judge.sandbox.launcher.kernel import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn


def plan_child(
    resident_main: "Callable[[int], NoReturn] | None",
    call_filter: kernel.Filter | None,
    failures: int,
    is_shared: bool,
    *,
    command: list[str],
    environment: dict[str, str],
    directory: str,
    has_group: bool,
    limits: list[tuple[int, int]],
    ruleset: tuple[bytes, list[tuple[str, int]]] | None,
) -> "Callable[[int], NoReturn]":
    """Return what a forked child calls, with its request's size, to become the confined program."""
    os.chdir(directory)
    steps = kernel.dying_with_parent()
    if has_group:
        steps.append(partial(os.setpgid, 0, 0))
    steps += [partial(resource.setrlimit, kind, _allowed(kind, value)) for kind, value in limits]
    if ruleset:
        steps.append(kernel.entering_ruleset(files.set_aside(kernel.create_ruleset(*ruleset))))
    if call_filter:
        steps.append(call_filter.loading)
    if resident_main:
        last = protocol.PROCEED if is_shared else protocol.ANSWER
        steps.append(partial(os.closerange, last + 1, protocol.MAX_DESCRIPTORS))
    else:
        # The launcher's own descriptors, `failures` among them, close at the exec.
        steps.append(partial(os.execve, command[0], command, environment))
    pid_slot = call_filter.pid_slot if call_filter else [0]
    getpid, perform = partial(os.getpid), kernel.perform

    def become(request_size: int) -> "NoReturn":
        try:
            pid_slot[0] = getpid()
            perform(steps)
        except BaseException as error:
            os.write(failures, f"cannot start {command[0]}: {error}".encode(errors="replace"))
            is_exec = getattr(error, "filename", None) == command[0]
            os._exit(protocol.EXEC_FAILED if is_exec else protocol.SETUP_FAILED)
        try:
            assert resident_main
            resident_main(request_size)
        finally:
            os._exit(1)

    return become


def _allowed(kind: int, value: int) -> tuple[int, int]:
    """Return a (soft, hard) rlimit that the child cannot raise, capped at the judge's own."""
    ceiling = resource.getrlimit(kind)[1]
    if ceiling != resource.RLIM_INFINITY:
        value = min(value, ceiling)
    # Contest code often raises RLIMIT_STACK. That is harmless: a stack counts as resident memory.
    return (value, ceiling) if kind == resource.RLIMIT_STACK else (value, value)


def limit_launcher() -> None:
    """Set the limits that are the same for every child, which inherits them."""
    # On Linux only a core limit of 1 keeps a crash from being piped to a crash reporter.
    for kind, value in (
        (resource.RLIMIT_CORE, int(kernel.IS_LINUX)),
        (resource.RLIMIT_NOFILE, protocol.MAX_DESCRIPTORS),
    ):
        resource.setrlimit(kind, _allowed(kind, value))

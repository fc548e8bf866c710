"""What a child does between the fork and the program's first instruction."""

import os
import resource
import sys

from judge.sandbox.launcher import files, kernel, protocol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

SETUP_FAILED = 125


class Child:
    """The steps that confine each child of one batch, worked out before the forks."""

    def __init__(
        self,
        resident_main: "Callable[[], NoReturn] | None",
        call_filter: kernel.Filter | None,
        faults: int,
        *,
        command: list[str],
        environment: dict[str, str],
        directory: str,
        has_group: bool,
        limits: list[tuple[int, int]],
        ruleset: tuple[bytes, list[tuple[str, int]]] | None,
    ) -> None:
        self._resident_main = resident_main
        self._filter = call_filter
        self._faults = faults
        self._command, self._environment = command, environment
        self._has_group = has_group
        self._limits = [(kind, _allowed(kind, value)) for kind, value in limits]
        self._ruleset = files.set_aside(kernel.create_ruleset(*ruleset)) if ruleset else None
        os.chdir(directory)
        sys.argv = command

    def close(self) -> None:
        if self._ruleset is not None:
            os.close(self._ruleset)

    def become(self, handshake: tuple[int, int] | None) -> "NoReturn":
        try:
            kernel.die_with_parent()
            if self._has_group:
                os.setpgid(0, 0)
            for kind, limit in self._limits:
                resource.setrlimit(kind, limit)
            if self._ruleset is not None:
                kernel.enter_ruleset(self._ruleset)
            if self._filter:
                self._filter.load()
            if not self._resident_main:
                if handshake:
                    os.dup2(handshake[0], protocol.READY)
                    os.dup2(handshake[1], protocol.PROCEED)
                # The launcher's own descriptors, `faults` among them, close at the exec.
                os.execve(self._command[0], self._command, self._environment)
            os.closerange(protocol.ANSWER + 1, protocol.MAX_DESCRIPTORS)
        except BaseException as error:
            os.write(self._faults, f"cannot start {self._command[0]}: {error}".encode())
            os._exit(SETUP_FAILED)
        try:
            self._resident_main()
        finally:
            os._exit(1)


def _allowed(kind: int, value: int) -> tuple[int, int]:
    """Return a limit that cannot be raised, and is within the judge's own."""
    ceiling = resource.getrlimit(kind)[1]
    if ceiling != resource.RLIM_INFINITY:
        value = min(value, ceiling)
    # Contest code often lifts its own stack limit. That is harmless: a stack is resident memory.
    return (value, ceiling) if kind == resource.RLIMIT_STACK else (value, value)


def limit_launcher() -> None:
    """Set the limits that are the same for every child, which inherits them."""
    # On Linux only a core limit of 1 keeps a crash from being piped to a crash reporter.
    for kind, value in (
        (resource.RLIMIT_CORE, int(kernel.IS_LINUX)),
        (resource.RLIMIT_NOFILE, protocol.MAX_DESCRIPTORS),
    ):
        resource.setrlimit(kind, _allowed(kind, value))

"""Call a problem's hooks from the judge, through a sidecar process with a timeout."""

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from judge.files.forks import NO_FORK
from judge.model.diagnostic import InputError, JudgeError, Location
from judge.model.source import Source
from judge.model.text import shorten
from judge.model.types import Value
from judge.sandbox.sidecar.calling import Sidecar, SidecarLostError

HOOK_NAMES = frozenset({"check", "validate", "generate"})
HOOK_SECONDS = 10.0
_MAX_RUNNERS = 8


class HookRunner:
    """Calls one problem's hooks. A hook's exception, timeout or bad result raises JudgeError."""

    def __init__(self, source: Source, seconds: float = HOOK_SECONDS) -> None:
        self._source = source
        self._sidecar = Sidecar(seconds)
        self.has_used_outside = False
        """Whether a hook has used an outside file or process, which no fingerprint covers."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def names(self) -> frozenset[str]:
        """Load the file, and return the hooks that it defines."""
        return HOOK_NAMES.intersection(self._call(""))

    def check(self, args: Value, expected: Value, actual: Value) -> str | None:
        """Return the reason why `actual` is wrong, or None if it is right."""
        return self._decide("check", args, expected, actual)

    def validate(self, args: Value) -> str | None:
        """Return the reason why an input is invalid, or None if it is valid."""
        return self._decide("validate", args)

    def generate(self, seed: int, size: int, to_input: Callable[[Value], Value]) -> Value:
        """Generate an input, converted by `to_input`, which raises InputError if it is invalid."""
        try:
            return to_input(self._call("generate", random.Random(seed), size))
        except InputError as error:
            raise self._error(error.message) from None

    def refresh(self) -> None:
        """Make the next call reload the hooks if a file that they have read has changed."""
        with NO_FORK:
            from judge.hooks.host import has_stale_files

        with suppress(SidecarLostError):
            if self.has_used_outside and self._sidecar.call(has_stale_files):
                self._sidecar.close()

    def kill(self) -> None:
        """Abort a hook call that is running in another thread."""
        self._sidecar.kill()

    def close(self) -> None:
        self._sidecar.close()

    def _decide(self, name: str, *args: Value) -> str | None:
        decision = self._call(name, *args)
        if decision is True:
            return None
        if decision is False or isinstance(decision, str):
            return decision or f"rejected by the {name} hook"
        raise self._error(
            f"the {name} hook returned {type_phrase(decision)}, not True, False or a reason"
        )

    def _call(self, name: str, *args: Value) -> Value:
        with NO_FORK:
            from judge.hooks.host import call_hook  # Most problems have no hooks.

        subject = f"the {name} hook" if name else "loading the hooks"
        try:
            succeeded, value, has_used = self._sidecar.call(call_hook, self._source, name, *args)
        except SidecarLostError as error:
            raise self._error(f"{subject} {error}") from None
        self.has_used_outside |= has_used
        if not succeeded:
            text, path, line = value
            raise self._error(f"{subject} raised {text}", path, line)
        return value

    def _error(self, message: str, path: str | None = None, line: int | None = None) -> JudgeError:
        location = Location(path or f"problems/{self._source.main.name}", line)
        return JudgeError(shorten(message, 500), location)


class WarmHooks:
    """One worker's cache of hook runners, which keeps those of the last few problems running."""

    def __init__(self) -> None:
        self._runners: dict[Source, HookRunner] = {}
        self._in_use: HookRunner | None = None

    def begin_batch(self) -> None:
        """Make the next `runner_of` check whether files that its hooks have read have changed."""
        self._in_use = None

    @property
    def has_used_outside(self) -> bool:
        """Whether the current batch's hooks have used an outside file or process."""
        return self._in_use is not None and self._in_use.has_used_outside

    def runner_of(self, source: Source) -> HookRunner:
        if source not in self._runners:
            if len(self._runners) == _MAX_RUNNERS:
                self._runners.pop(next(iter(self._runners))).close()
            self._runners[source] = HookRunner(source)
        if (runner := self._runners[source]) is not self._in_use:
            runner.refresh()
            self._in_use = runner
        return runner

    def abort(self) -> None:
        for runner in list(self._runners.values()):
            runner.kill()

    def close(self) -> None:
        while self._runners:
            self._runners.popitem()[1].close()


def type_phrase(value: Value) -> str:
    """Name a value's type for a message, such as `a list` or `an int`."""
    name = type(value).__name__
    return "None" if value is None else f"an {name}" if name == "int" else f"a {name}"

"""Call a problem's hooks."""

import random
from typing import Self

from judge.hooks.host import call_hook
from judge.model.case import Input
from judge.model.conformance import MisfitError, conform
from judge.model.diagnostic import Diagnostic, Location
from judge.model.problem import Function
from judge.model.source import Source
from judge.model.text import shorten
from judge.model.types import Value
from judge.sandbox.sidecar.calling import Sidecar, SidecarLostError

HOOK_NAMES = frozenset({"check", "validate", "generate"})
HOOK_SECONDS = 10.0


class HookError(Exception):
    """A hook raised, hung or returned something that it may not. This is a judge error."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


class HookRunner:
    """The hooks of one problem."""

    def __init__(
        self, source: Source, function: Function | None, seconds: float = HOOK_SECONDS
    ) -> None:
        self._source = source
        self._function = function
        self._sidecar = Sidecar(seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def names(self) -> frozenset[str]:
        """Load the file, and return the hooks that it defines."""
        return HOOK_NAMES.intersection(self._call(""))

    def check(self, given: Input, expected: Value, actual: Value) -> str | None:
        """Return the reason why `actual` is wrong, or None if it is right."""
        return self._decide("check", self._args(given), expected, actual)

    def validate(self, given: Input) -> str | None:
        """Return the reason why an input is invalid, or None if it is valid."""
        return self._decide("validate", self._args(given))

    def generate(self, seed: int, size: int) -> tuple[Value, ...] | str:
        """Return a new input of the declared types, which may yet break the constraints."""
        args = self._call("generate", random.Random(seed), size)
        if self._function is None:
            if not isinstance(args, str):
                raise self._error(f"the generate hook returned {_show(args)}, not the input text")
            return args
        names = [param.name for param in self._function.params]
        if not isinstance(args, dict) or set(args) != set(names):
            raise self._error(f"the generate hook returned {_show(args)}, not a dict of {names}")
        values = []
        for param in self._function.params:
            try:
                values.append(conform(args[param.name], param.type))
            except MisfitError as misfit:
                raise self._error(f"the generate hook's {param.name} is {misfit}") from None
        return tuple(values)

    def kill(self) -> None:
        """End a call that is under way in another thread."""
        self._sidecar.kill()

    def close(self) -> None:
        self._sidecar.close()

    def _args(self, given: Input) -> Value:
        if isinstance(given, tuple) and self._function:
            return self._function.by_name(given)
        return given

    def _decide(self, name: str, *args: Value) -> str | None:
        decision = self._call(name, *args)
        if decision is True:
            return None
        if decision is False or isinstance(decision, str):
            return decision or f"rejected by the {name} hook"
        raise self._error(
            f"the {name} hook returned {_show(decision)}, not True, False or a reason"
        )

    def _call(self, name: str, *args: Value) -> Value:
        subject = f"the {name} hook" if name else "loading the hooks"
        try:
            succeeded, value = self._sidecar.call(call_hook, self._source, name, *args)
        except SidecarLostError as error:
            raise self._error(f"{subject} {error}") from None
        if not succeeded:
            text, path, line = value
            raise self._error(f"{subject} raised {text}", path, line)
        return value

    def _error(self, message: str, path: str | None = None, line: int | None = None) -> HookError:
        location = Location(path or f"problems/{self._source.main.name}", line)
        return HookError(Diagnostic(shorten(message, 500), location))


def _show(value: Value) -> str:
    name = type(value).__name__
    return "None" if value is None else f"an {name}" if name == "int" else f"a {name}"

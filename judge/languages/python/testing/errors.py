"""Decide which exception classes both processes know by name, and rebuild their instances."""

import sys
from contextlib import suppress
from typing import Any

_STEERING = ("unittest", "_pytest", "pytest", "bdb")
"""The packages whose exceptions skip a test or end the run."""
_NOT_ERRORS = (BaseException, SystemExit)
"""The classes beside `Exception`'s that are known. `KeyboardInterrupt` would end the run."""


def known_error(module: str, name: str) -> type | None:
    """Return an exception class of a library that this process has imported, if it is harmless."""
    names = vars(sys.modules[module]) if module in sys.modules else {}
    path = names.get("__file__") or ""
    is_library = module.partition(".")[0] in sys.stdlib_module_names or "-packages/" in path
    if not (is_library and type(kind := names.get(name)) is type):
        return None
    is_steering = any(base.__module__.partition(".")[0] in _STEERING for base in kind.__mro__)
    return (
        kind if kind in _NOT_ERRORS or (issubclass(kind, Exception) and not is_steering) else None
    )


def state_of(error: BaseException) -> tuple[tuple[Any, ...], tuple[tuple[str, Any], ...]]:
    """Return the arguments that would make an exception again, and its public attributes."""
    arguments = error.args
    if isinstance(error, OSError) and error.filename is not None:
        arguments = (error.errno, error.strerror, error.filename)
    # An attribute that is an exception may lead back to this one, before it has been made.
    return arguments, tuple(
        (name, value)
        for name, value in vars(error).items()
        if not (name.startswith("_") or isinstance(value, BaseException))
    )


def rebuilt(kind: Any, arguments: tuple[Any, ...], attributes: Any) -> BaseException:
    """Make an exception of a class, running only the constructor of its built-in base."""
    builtin = next(base for base in kind.__mro__ if base.__module__ == "builtins")
    error: BaseException = builtin.__new__(kind, *arguments)
    with suppress(TypeError):  # A subclass may have stored other arguments than its base takes.
        builtin.__init__(error, *arguments)
    if type(kind) is type:  # A proxy fetches its attributes.
        public = (item for item in attributes if not item[0].startswith("_"))
        vars(error).update(item for item in public if not hasattr(BaseException, item[0]))
    return error

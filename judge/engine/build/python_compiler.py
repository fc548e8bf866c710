"""The sidecar in which Python is compiled. This module is quick to import."""

from judge.model.limits import TOOL_LIMITS
from judge.sandbox.sidecar.calling import Sidecar


def new_compiler() -> Sidecar:
    # A few lines can keep Python's own compiler busy for minutes, so it too is limited.
    return Sidecar(TOOL_LIMITS.time, TOOL_LIMITS.memory // 2)


def start_compiler_early() -> None:
    """Start the first worker's compiler, so that it loads while the judge imports its engine."""
    new_compiler().start_early("judge.languages.python.language")

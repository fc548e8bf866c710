"""A batch judge. `run` judges a workspace, and an `Engine` judges texts of code on a `Problem`."""

# The launcher and `judge --help` import this package, so it imports everything lazily. Even
# `typing` is avoided: type checkers accept this constant in place of its `TYPE_CHECKING`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.api.chat import extract_code
    from judge.api.engine import Engine
    from judge.api.problem import Problem
    from judge.api.programs import ProgramResult
    from judge.api.results import SolutionResult
    from judge.api.run import RunResult, run
    from judge.report.columns import CaseResult

__all__ = [
    "CaseResult",
    "Engine",
    "Problem",
    "ProgramResult",
    "RunResult",
    "SolutionResult",
    "__version__",
    "extract_code",
    "run",
]
__version__ = "0.1.0"

_MODULES = {
    "CaseResult": "report.columns",
    "Engine": "api.engine",
    "Problem": "api.problem",
    "ProgramResult": "api.programs",
    "RunResult": "api.run",
    "SolutionResult": "api.results",
    "extract_code": "api.chat",
    "run": "api.run",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"judge.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

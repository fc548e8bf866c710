"""A batch judge: `judge.run()` judges a workspace and returns its reports as DataFrames."""

# The launcher and `judge --help` import this package, so it loads nothing until asked: not
# even `typing`, for which type checkers accept this constant.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.api import RunResult, run

__all__ = ["RunResult", "__version__", "run"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    from judge import api

    return getattr(api, name)

"""Which of pytest's paths are a workspace's."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import pytest

from judge.workspace.load import Workspace

_FOLDERS = ("problems", "testcases", "solutions")


def locate(path: Path) -> tuple[Path, tuple[str, ...]] | None:
    """If a path is in one of a workspace's three folders, return the root and the path from it."""
    for depth, name in enumerate(path.parts):
        root = Path(*path.parts[:depth])
        if name in _FOLDERS and _is_workspace(root):
            return root, path.parts[depth:]
    return None


def arguments_for(config: pytest.Config, load: Callable[[Path, str], Workspace]) -> list[str]:
    """As for `judge run`, a spec or a folder of cases stands for the problem's solutions.

    A file of a solution that is a folder stands for that solution.
    """
    start, arguments = config.invocation_params.dir, []
    for argument in config.args:
        match locate(path := Path(os.path.abspath(start / argument))):
            case root, ("problems" | "testcases",) if (root / "solutions").is_dir():
                arguments += [str(root / "problems"), str(root / "solutions")]
            case root, ("problems", name) if (root / "solutions" / Path(name).stem).is_dir():
                arguments.append(str(root / "solutions" / Path(name).stem))
            case root, ("testcases", name) if (root / "solutions" / name).is_dir():
                arguments.append(str(root / "solutions" / name))
            case root, ("solutions", problem_id, _, _, *_) if path.is_file():
                folders = (
                    root / it.path
                    for suite in load(root, problem_id).suites
                    for it in suite.solutions
                )
                arguments.append(next((str(it) for it in folders if it in path.parents), argument))
            case _:
                arguments.append(argument)
    # `testpaths` says where the other tests are, and was not written to leave these out.
    if config.args_source is pytest.Config.ArgsSource.TESTPATHS and _is_workspace(start):
        arguments += [name for name in ("problems", "solutions") if (start / name).is_dir()]
    return list(dict.fromkeys(arguments))


def refuse_conftests(config: pytest.Config, arguments: Sequence[str]) -> None:
    """pytest runs the `conftest.py` files near its arguments before a plugin can skip them."""
    for argument in arguments or config.getini("testpaths") or ["."]:
        path = Path(os.path.abspath(config.invocation_params.dir / argument.partition("::")[0]))
        for folder in (*path.parents, path, *path.glob("test*")):
            place = locate(conftest := folder / "conftest.py")
            if place and place[1][0] == "solutions" and conftest.exists():
                raise pytest.UsageError(
                    f"{conftest} is among the solutions, and pytest would run it unconfined;"
                    " rename it, or pass --judge with the workspace's root"
                )


def _is_workspace(root: Path) -> bool:
    """Many projects have a folder named `problems`, so this also asks for a spec in it."""
    return any(any(root.glob(f"problems/*{suffix}")) for suffix in (".yaml", ".yml"))

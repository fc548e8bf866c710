"""Recognise and rewrite the paths given to pytest that lie inside a workspace."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import pytest

from judge.workspace.discovery.tree import CONTENT_FOLDERS
from judge.workspace.load import Workspace


def locate(path: Path) -> tuple[Path, tuple[str, ...]] | None:
    """Split a path in problems/, testcases/ or solutions/ into the root and the parts below it."""
    for depth, name in enumerate(path.parts):
        root = Path(*path.parts[:depth])
        if name in CONTENT_FOLDERS and _is_workspace(root):
            return root, path.parts[depth:]
    return None


def arguments_for(config: pytest.Config, load: Callable[[Path, str], Workspace]) -> list[str]:
    """Rewrite pytest's path arguments so that they select solutions as `judge run` does.

    A spec or a case folder selects its problem's solutions; a file of a solution selects it whole.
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
                suites = load(root, problem_id).suites
                folders = (root / solution.path for suite in suites for solution in suite.solutions)
                holders = (str(folder) for folder in folders if folder in path.parents)
                arguments.append(next(holders, argument))
            case _:
                arguments.append(argument)
    # `testpaths` locates a project's other tests, and is not meant to exclude the workspace.
    if config.args_source is pytest.Config.ArgsSource.TESTPATHS and _is_workspace(start):
        arguments += [name for name in ("problems", "solutions") if (start / name).is_dir()]
    return list(dict.fromkeys(arguments))


def refuse_conftests(config: pytest.Config, arguments: Sequence[str]) -> None:
    """Raise UsageError if pytest would import a `conftest.py` from solutions/ at start-up."""
    # pytest imports those near its arguments before a plugin can skip them.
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
    """Whether `root` has a YAML spec in problems/. The folder alone is too common to count."""
    return any(any(root.glob(f"problems/*{suffix}")) for suffix in (".yaml", ".yml"))

"""Find the workspace, the problems and the solutions that a command line names."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from judge.model.diagnostic import InputError, did_you_mean, quoted
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.tree import is_ignored, is_within
from judge.workspace.yaml.fields import suggest

_HELP = "`judge init` makes one, and --root names one that is elsewhere"


@dataclass(frozen=True)
class Selection:
    """The problems and solutions that the command line asks for."""

    paths: frozenset[str] = frozenset({"solutions"})
    """The selected paths, relative to the workspace: `solutions`, `solutions/<id>` or deeper."""

    @property
    def is_everything(self) -> bool:
        return "solutions" in self.paths

    @property
    def problem_ids(self) -> set[str]:
        """The ids of the problems that the paths name. Meaningless if `is_everything`."""
        return {path.split("/")[1] for path in self.paths if "/" in path}

    @cached_property
    def named(self) -> set[str]:
        """The paths and the folders above them. It holds each solution that is itself named."""
        return {str(place) for path in map(Path, self.paths) for place in (path, *path.parents)}

    def holds(self, path: str) -> bool:
        while path and path not in self.paths:
            path = path.rpartition("/")[0]
        return bool(path)

    def has_solution(self, path: str) -> bool:
        """Whether a solution is selected. Naming any file of a solution folder selects it."""
        return self.holds(path) or path in self.named


def select(targets: Sequence[str], layout: Layout) -> Selection:
    if not targets:
        return Selection()
    return Selection(frozenset(_resolve(target, layout) for target in targets))


def _resolve(target: str, layout: Layout) -> str:
    if target.rstrip("/") in layout.problems:
        return f"solutions/{target.rstrip('/')}"
    root = layout.tree.root
    places = list(filter(os.path.lexists, (target, os.path.join(root, target)))) if target else []
    for place in places:
        if path := _as_solution_path(_below_root(os.path.abspath(place), layout), layout):
            return path
    if places:
        help = "a solution is judged where it lies below solutions/<problem>/, or by `judge test`"
        raise InputError(f"{target} is neither a problem nor among the solutions", help=help)
    if "/" not in target and "." not in target:
        help = suggest(target, layout.problems, "problems")
        raise InputError(f"there is no problem {quoted(target)}", help=help)
    raise InputError(f"there is no problem or solution {target!r}", help=_nearest(target, layout))


def _below_root(path: str, layout: Layout) -> str:
    """Return a path relative to the workspace, even through links, or "" if it is outside."""
    root = layout.tree.root
    # Links above the workspace are resolved, and those inside it are part of the name.
    parts = path.split("/")
    for end in range(1, len(parts) + 1):
        if os.path.realpath("/".join(parts[:end]) or "/") == root:
            return "/".join(parts[end:]) or "solutions"
    real = os.path.join(os.path.realpath(os.path.dirname(path)), parts[-1])
    for files in layout.problems.values():
        if (folder := files.solutions) and is_within(real, folder.real):
            return folder.path + real[len(folder.real) :]
    return ""


def _as_solution_path(path: str, layout: Layout) -> str | None:
    """Map a workspace path to one under `solutions`. A spec or a cases folder means its problem."""
    top, _, rest = path.partition("/")
    name = rest.partition("/")[0]
    if top == "solutions":
        if rest:
            layout.find(name)
        if rest and any(map(is_ignored, rest.split("/"))):
            help = "hidden files, backups and .md files are never judged"
            raise InputError(f"{path} is ignored, because of its name", help=help)
        return path
    # The shell's tab completion leads to these paths.
    name = {"problems": os.path.splitext(rest)[0], "testcases": rest}.get(top, "")
    return f"solutions/{name}" if name in layout.problems else None


def _nearest(target: str, layout: Layout) -> str:
    folders = [files.solutions for files in layout.problems.values() if files.solutions]
    named = [folder for folder in folders if folder.name in target.split("/")]
    paths = [entry.path for folder in named or folders for entry in layout.tree.walk(folder)]
    if same_ending := [path for path in paths if path.endswith("/" + target)]:
        return f"did you mean '{same_ending[0]}'?"
    known = [*paths, *(folder.path for folder in folders), *layout.problems]
    return did_you_mean(target, known) or "`judge list` shows what the workspace holds"


def find_root(root: str | Path | None) -> Path:
    """Return `root`, or else the nearest workspace at or above the current folder, resolved."""
    try:
        start = Path(os.path.realpath(os.getcwd() if root is None else root))
    except FileNotFoundError:
        raise InputError("the current folder no longer exists") from None
    if root is not None:
        if not os.path.isdir(start / "problems"):
            raise InputError(f"{root} is not a workspace: it has no problems/ folder", help=_HELP)
        return start
    for folder in (start, *start.parents):
        if os.path.isdir(folder / "problems"):
            return folder
    message = f"no workspace here: neither {start} nor a folder above it has a problems/ folder"
    raise InputError(message, help=_HELP)

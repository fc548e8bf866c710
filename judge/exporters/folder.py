"""Write an exported package as a folder, whole or not at all."""

import os
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from judge.files.locking import locked
from judge.files.writing import draft_path, require_output_folder, writing_output
from judge.model.diagnostic import InputError, Location
from judge.workspace.discovery.tree import CONTENT_FOLDERS
from judge.workspace.load import Workspace


@dataclass(frozen=True, slots=True)
class Link:
    """A symbolic link to another file of the package, by that file's path in the package."""

    target: str


Content: TypeAlias = bytes | Link | Callable[[], bytes | Path]
"""What a package's file holds. Case data is a function, so that only one case is in memory."""


def require_free(folder: Path, mark: str, force: bool, workspace: Workspace) -> None:
    """Raise InputError unless a package may be written as `folder`.

    `force` allows only an earlier package to be replaced: a folder that holds the file `mark`.
    """
    require_output_folder(folder.parent)
    place = Location(str(folder))
    if overlap := _overlap(folder, workspace):
        raise InputError(overlap, place, "choose another --out")
    if not os.path.lexists(folder):
        return
    if folder.is_symlink() or not (folder / mark).is_file():
        help = "move it away, or choose another --out"
        raise InputError("it is not a package, so not even --force replaces it", place, help)
    if not force:
        raise InputError("it already exists", place, "pass --force to replace the whole folder")


def _overlap(folder: Path, workspace: Workspace) -> str:
    """Say how a package at `folder` would mix with the workspace's own files, or return ""."""
    real = Path(os.path.realpath(folder))
    contents = {name: Path(os.path.realpath(workspace.root / name)) for name in CONTENT_FOLDERS}
    for name, content in contents.items():
        if real.is_relative_to(content):
            return f"a package cannot go in the workspace's {name}/"
    for used in (*workspace.denied_paths, *contents.values()):
        if used.resolve().is_relative_to(real):
            return "it holds files of the workspace, so not even --force replaces it"
    return ""


def write_folder(folder: Path, files: Mapping[str, Content]) -> None:
    """Write the files to a draft, and then put the draft in the place of `folder`."""
    draft, old = draft_path(folder), draft_path(folder, "old")
    with writing_output(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.parent):
            for leftover in (draft, old):
                shutil.rmtree(leftover, ignore_errors=True)
            try:
                for name, content in files.items():
                    _write(draft, name, content)
                if folder.exists():
                    folder.rename(old)
                draft.rename(folder)
            finally:
                if old.exists() and not folder.exists():
                    old.rename(folder)
                for leftover in (draft, old):
                    shutil.rmtree(leftover, ignore_errors=True)


def _write(folder: Path, name: str, content: Content) -> None:
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Link):
        path.symlink_to(os.path.relpath(folder / content.target, path.parent))
    elif isinstance(data := content() if callable(content) else content, Path):
        shutil.copyfile(data, path)
    else:
        path.write_bytes(data)

"""Put one student's solution in the workspace, in place of the one that they had."""

import os
import posixpath
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from judge.importers.bundle import Bundle
from judge.importers.installing import Effect, install
from judge.importers.submissions.uploads import HandedFile
from judge.model.diagnostic import InputError, Location


def save_solution(
    root: Path,
    problem_id: str,
    name: str,
    earlier_name: str,
    files: Sequence[HandedFile],
    force: bool,
) -> tuple[str, Effect]:
    """Return the solution's path below its problem's folder, and what changed.

    One file is the solution itself, and several make a folder. What the student had under
    either name is removed, or it could outscore the new upload.
    """
    folder = f"solutions/{problem_id}"
    if files[1:]:
        path, new = name, {f"{folder}/{name}/{it.name}": it.data for it in files}
    else:
        path = name + posixpath.splitext(files[0].name)[1]
        new = {f"{folder}/{path}": files[0].data}
    old = _files_under(root / folder, {name, earlier_name})
    stale = [it for it in old if it.relative_to(root).as_posix() not in new]
    lost = [it for it in stale if it.is_symlink() or it.read_bytes() not in new.values()]
    if lost and not force:
        message = f"not imported, because it would replace {lost[0].relative_to(root)}"
        raise InputError(message, help="Pass --force to replace what is there.")
    effect = install(root, Bundle(problem_id, Location(""), new), force)
    for file in stale:
        file.unlink()
        with suppress(OSError):
            os.removedirs(file.parent)
    return path, Effect.REPLACED if lost else effect


def _files_under(folder: Path, names: Collection[str]) -> Iterator[Path]:
    for name in os.listdir(folder) if folder.is_dir() else ():
        if name in names or posixpath.splitext(name)[0] in names:
            if (path := folder / name).is_symlink() or not path.is_dir():
                yield path
            elif name in names:
                yield from (Path(top, it) for top, _, files in os.walk(path) for it in files)

"""Write files atomically, and refuse to replace files that the judge did not write."""

import os
import re
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from judge.model.diagnostic import InputError, Location
from judge.model.limits import MB

_LONGEST_NAME = 200
_LEFTOVER = re.compile(r"\.(.+)\.judge-(draft|old)", re.DOTALL)
# Large enough for a gradebook's first line, which names every problem.
_SIGNATURE_BYTES = MB


def write_whole(files: Mapping[Path, bytes | Iterator[bytes] | Path]) -> None:
    """Write all of the files, with their folders, or raise OSError and change nothing.

    A `Path` as the content is copied. A file that is replaced keeps its permissions.
    """
    backups = []
    with ExitStack() as undo:
        for path, content in files.items():
            _write_draft(path, content, undo)
        for remaining, path in zip(range(len(files), 0, -1), files, strict=True):
            # The last file needs no backup, as nothing can fail after it. So it is never absent.
            if remaining > 1 and os.path.lexists(path):
                backups.append(path.replace(draft_path(path, "old")))
                undo.callback(backups[-1].replace, path)
            draft_path(path).replace(path)
            undo.callback(path.unlink)
        undo.pop_all()
    for backup in backups:
        backup.unlink()


def draft_path(path: Path, role: str = "draft") -> Path:
    """Return a file's temporary path. It is fixed, so the next write removes any leftover."""
    name = os.fsencode(path.name)
    stem = path.name if len(name) <= _LONGEST_NAME else f"{zlib.crc32(name):08x}"
    return path.with_name(f".{stem}.judge-{role}")


def clear_drafts(folder: Path) -> None:
    """Clean up after killed `write_whole` calls below a folder. No write may be running there."""
    for parent, _, names in os.walk(folder, topdown=False):
        leftovers = [match for match in map(_LEFTOVER.fullmatch, names) if match]
        for match in leftovers:
            path, original = Path(parent, match[0]), Path(parent, match[1])
            if match[2] == "old" and not os.path.lexists(original):
                path.rename(original)
            else:
                path.unlink()
        if leftovers:
            depth = len(Path(parent).relative_to(folder).parts)
            for directory in (Path(parent), *Path(parent).parents)[:depth]:
                _remove_if_empty(directory)


def _write_draft(path: Path, content: bytes | Iterator[bytes] | Path, undo: ExitStack) -> None:
    for folder in reversed([folder for folder in path.parents if not folder.exists()]):
        folder.mkdir()
        undo.callback(_remove_if_empty, folder)
    draft = draft_path(path)
    draft.unlink(missing_ok=True)
    with draft.open("xb") as file:
        undo.callback(draft.unlink, missing_ok=True)
        if isinstance(content, Path):
            with content.open("rb") as original:
                shutil.copyfileobj(original, file, MB)
        else:
            file.writelines([content] if isinstance(content, bytes) else content)
    if path.exists():
        shutil.copymode(path, draft)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def writing_output(path: Path) -> Iterator[None]:
    """Turn an OSError from writing in the output folder into an InputError with advice."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot be written: {error.strerror or error}",
            Location(str(path)),
            "check the folder's permissions and the disk's free space, or choose another --out",
        ) from error


def require_output_folder(path: Path) -> None:
    if os.path.lexists(path) and not path.is_dir():
        raise InputError("is not a folder", Location(str(path)), "choose another --out")


def is_judges_own(path: Path, signature: bytes) -> bool:
    """Whether the judge wrote a file: its start matches `signature`, even in a copied folder."""
    if path.is_symlink() or not path.is_file():
        return False
    with suppress(OSError), path.open("rb") as file:
        return re.match(signature, file.read(_SIGNATURE_BYTES)) is not None
    return False


def require_replaceable(path: Path, signature: bytes) -> None:
    if os.path.lexists(path) and not is_judges_own(path, signature):
        message = "the judge did not write this file, and will not replace it"
        raise InputError(message, Location(str(path)), "move it away, or choose another --out")

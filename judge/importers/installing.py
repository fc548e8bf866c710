"""Write imported bundles into a workspace, each one whole or not at all."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from judge.files.locking import locked
from judge.files.writing import clear_drafts, write_whole
from judge.importers.bundle import Bundle, spec_path
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.text import count
from judge.workspace.discovery.targets import find_root
from judge.workspace.discovery.tree import CONTENT_FOLDERS, Tree

_CHUNK = 2**20


class Effect(Enum):
    """What installing a bundle did to the workspace. The value is the word shown to the user."""

    ADDED = "imported"
    EXTENDED = "extended"
    REPLACED = "replaced"
    NONE = "unchanged"


@dataclass(frozen=True, slots=True)
class Installed:
    id: str
    origin: Location
    change: Effect
    notes: tuple[Diagnostic, ...]


def install_all(
    root: Path, items: Iterable[Bundle | Diagnostic], force: bool
) -> Iterator[Installed | Diagnostic]:
    """Install each bundle as it arrives, and pass on the importer's diagnostics."""
    origins: dict[str, Location] = {}
    _clear_killed_import(root)
    for item in items:
        if isinstance(item, Diagnostic):
            yield item
        elif earlier := origins.get(item.id):
            yield Diagnostic(
                f"not imported, because {earlier} has already given the problem {item.id}",
                item.origin,
                "To use this one instead, import it alone with --force.",
            )
        else:
            try:
                effect = install(root, item, force)
                notes = (*item.notes, *_stray_warnings(root, item))
                yield Installed(item.id, item.origin, effect, notes)
                origins[item.id] = item.origin
            except InputError as error:
                yield error.diagnostic


def install(root: Path, bundle: Bundle, force: bool) -> Effect:
    """Write the bundle's files, or raise InputError and leave the workspace as it was."""
    try:
        # The spec goes last, so that a kill cannot leave a problem with only some of its cases.
        names = sorted(bundle.files, key=spec_path(bundle.id).__eq__)
        files = {_target(root, name, bundle.origin): bundle.files[name] for name in names}
        for name, older in bundle.older_forms.items():
            if not force and _has_content(path := _target(root, name, bundle.origin), older):
                del files[path]
        changed = {path: data for path, data in files.items() if not _has_content(path, data)}
        taken = [path.relative_to(root) for path in changed if path.exists()]
        if taken and not force:
            message = f"not imported, because it would overwrite {_first_and_count(taken)}"
            raise InputError(message, bundle.origin, "Pass --force to replace what is there.")
        root.mkdir(parents=True, exist_ok=True)
        with locked(root):
            write_whole(changed)
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        raise InputError(f"not imported: {error.strerror or error}{where}", bundle.origin) from None
    if taken or not changed:
        return Effect.REPLACED if taken else Effect.NONE
    return Effect.ADDED if spec_path(bundle.id) in bundle.files else Effect.EXTENDED


def _clear_killed_import(root: Path) -> None:
    # If the workspace is absent or unwritable, `install` reports that for the first bundle.
    with suppress(OSError), locked(root):
        for name in CONTENT_FOLDERS:
            if not (root / name).is_symlink():
                clear_drafts(root / name)


def _stray_warnings(root: Path, bundle: Bundle) -> Iterator[Diagnostic]:
    """Warn of files in the folders that a bundle fills which the bundle did not supply."""
    tree = Tree(root)
    for folder in bundle.fills:
        paths = (entry.path for entry in tree.walk(tree.top(folder)))
        if others := [path for path in paths if path not in bundle.files]:
            help = "An import deletes nothing. If an earlier one left them, remove them."
            yield Diagnostic(f"this import did not give {_first_and_count(others)}", help=help)


def _first_and_count(paths: Sequence[str | Path]) -> str:
    first, *others = paths
    return f"{first} and {count(len(others), 'other file')}" if others else str(first)


def _target(root: Path, name: str, origin: Location) -> Path:
    """Return where a bundle's file goes. Raise InputError if the path is unsafe or blocked."""
    parts = name.split("/")
    if (
        parts[0] not in CONTENT_FOLDERS
        or len(parts) < 2
        or {"", ".", ".."} & set(parts)
        or "\0" in name
    ):
        raise InputError(f"not imported, because {name!r} is no path in a workspace", origin)
    target = root.joinpath(*parts)
    # `.yaml` and `.yml` name the same spec or group, so an existing `.yml` file is the target.
    if target.suffix == ".yaml" and not os.path.lexists(target):
        twin = target.with_suffix(".yml")
        target = twin if os.path.lexists(twin) else target
    for path in (*reversed(target.parents[: len(parts) - 1]), target):
        if path.is_symlink():
            reason = "a link, and an import writes through none"
        elif path.exists() and not (path.is_file() if path == target else path.is_dir()):
            reason = "not a file" if path == target else "not a folder"
        else:
            continue
        raise InputError(f"not imported, because {path.relative_to(root)} is {reason}", origin)
    return target


def _has_content(path: Path, data: bytes | Path) -> bool:
    if not path.exists():
        return False
    new = io.BytesIO(data) if isinstance(data, bytes) else data.open("rb")
    with new, path.open("rb") as old:
        while (chunk := old.read(_CHUNK)) == new.read(_CHUNK):
            if not chunk:
                return True
    return False


def destination(root: str | None) -> Path:
    """Return the folder to import into, which need not be a workspace yet."""
    if root is not None:
        return Path(root)
    try:
        return find_root(None)
    except InputError:
        return Path.cwd()

"""Read a folder that a language's `include` names."""

import os
from collections.abc import Iterable

from judge.files.reading import read_data_file
from judge.model.diagnostic import InputError, quoted
from judge.model.limits import MB, format_bytes
from judge.model.settings import IncludedFolder
from judge.model.source import SourceFile
from judge.workspace.discovery.tree import Entry, Tree, is_within

_MAX_FILES, _MAX_BYTES = 5000, 32 * MB


def read_included(
    tree: Tree, path: str, problems: Entry, secret: Iterable[Entry], library: Entry | None
) -> IncludedFolder:
    """Read a folder's files. Raise InputError if solutions could read too much through it.

    It may not hold `problems`, and may not hold or be in a `secret` folder, except for `library`.
    """
    if not os.path.isdir(place := os.path.join(tree.root, path)):
        help = "give its path from the workspace's root"
        raise InputError(f"{quoted(path)}, under include, is not a folder", help=help)
    secret = list(secret)

    def why_secret(entry: Entry) -> str:
        if library and is_within(entry.real, library.real):
            return ""
        held = (folder for folder in (problems, *secret) if is_within(folder.real, entry.real))
        around = (folder for folder in secret if is_within(entry.real, folder.real))
        exposed = next(held, None) or next(around, None)
        return f"it would let solutions read {exposed.path}/" if exposed else ""

    folder = Entry(path, os.path.realpath(place), is_folder=True)
    if reason := why_secret(folder):
        help = "move the headers to a folder of their own"
        raise InputError(f"{quoted(path)} cannot be included: {reason}", help=help)
    files: list[SourceFile] = []
    size = 0
    for entry in tree.walk(folder, why_secret):
        try:
            files.append(read_data_file(entry.usable_path(), entry.below(folder)))
        except InputError as error:
            raise InputError(f"cannot include {entry.path}: {error.message}") from None
        size += len(files[-1].data)
        if len(files) > _MAX_FILES or size > _MAX_BYTES:
            limit = f"{_MAX_FILES:,} files or {format_bytes(_MAX_BYTES)}"
            help = "install a library of that size, or name it with -I in $CXXFLAGS"
            raise InputError(f"{quoted(path)}, under include, has more than {limit}", help=help)
    return IncludedFolder(path, tuple(files))

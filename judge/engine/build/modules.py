"""The files of the installed modules that a hosted program imports."""

import os
import sys
from collections.abc import Iterator

from judge.sandbox.program import Resident


def module_files(resident: Resident) -> Iterator[str]:
    """A package that pip installed counts by its RECORD, which has a hash of each of its files."""
    names = {module.partition(".")[0] for module in resident.preload} - sys.stdlib_module_names
    for folder in resident.import_path if names else ():
        if not folder.endswith("-packages") or not os.path.isdir(folder):
            continue
        entries = os.listdir(folder)
        # Any of these may be imported in turn, and they are few.
        yield from (f"{folder}/{entry}" for entry in entries if entry.endswith(".py"))
        records = {it.partition("-")[0].lower(): it for it in entries if it.endswith(".dist-info")}
        for name in names:
            if record := records.get(name.lower()):
                yield f"{folder}/{record}/RECORD"
            else:
                for inner, _, files in os.walk(f"{folder}/{name}"):
                    yield from (f"{inner}/{file}" for file in files if file.endswith(".py"))

"""Store a problem's worksheet between its import and a run, in the form that the journal has."""

import json
from pathlib import Path

from judge.files.reading import read_file
from judge.journal import schema
from judge.model.diagnostic import InputError, Location
from judge.roster.worksheets import Worksheet


def worksheet_path(problem_id: str) -> str:
    return f"solutions/{problem_id}/.worksheet.json"


def worksheet_bytes(worksheet: Worksheet) -> bytes:
    return f"{json.dumps(schema.WORKSHEET.write(worksheet), indent=1)}\n".encode()


def load_worksheets(root: Path) -> tuple[Worksheet, ...]:
    """Read the worksheet of every problem that has one. Raise InputError if one is damaged."""
    return tuple(_load(path, root) for path in sorted(root.glob(worksheet_path("*"))))


def _load(path: Path, root: Path) -> Worksheet:
    try:
        stored = schema.mapping(json.loads(read_file(path)))
        # The folder decides, since a problem may have been renamed.
        return schema.WORKSHEET.read(stored | {"problem": path.parent.name})
    except (ValueError, RecursionError) as error:
        help = "remove it, and import the submissions again with --roster"
        location = Location(str(path.relative_to(root)))
        raise InputError(f"the file is damaged: {error}", location, help) from None

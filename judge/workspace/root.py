"""Find the workspace that a command works on."""

import os
from pathlib import Path

from judge.model.diagnostic import InputError

_HELP = "`judge init` makes one, and --root names one that is elsewhere"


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
    raise InputError(
        f"no workspace here: neither {start} nor a folder above it has a problems/ folder",
        help=_HELP,
    )

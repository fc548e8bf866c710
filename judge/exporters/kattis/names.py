"""Turn a workspace's names into those that the package format allows."""

import re
import unicodedata
from collections.abc import Sequence

from judge.model.text import natural_key

_LONGEST = 200


def short_name(problem_id: str) -> str:
    """Return the name of a problem's package, which may have only small letters and digits."""
    return re.sub("[^a-z0-9]", "", file_name(problem_id).lower()) or "problem"


def file_name(name: str) -> str:
    """Replace the characters that a package's file may not have in its name."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    return re.sub(r"[^\w.-]+", "_", unaccented, flags=re.ASCII).lstrip(".-")[-_LONGEST:] or "_"


def in_order(names: Sequence[str]) -> list[str]:
    """Return distinct names of cases or groups that sort as given, by numbering them if need be."""
    # With a dot, a group could be taken for a case's file.
    names = [file_name(name).replace(".", "_") for name in names]
    is_sorted = names == sorted(names, key=lambda name: f"{name}.") == sorted(set(names))
    if is_sorted and names == sorted(names, key=natural_key):
        return names
    width = len(str(len(names)))
    return [f"{number:0{width}}-{name}" for number, name in enumerate(names, 1)]

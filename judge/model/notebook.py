"""How a program that was made from a notebook marks its cells, so that errors can name them."""

import re

HEADING = "# The code cells of a notebook. Each is numbered by its place there, from the top."
_MARK = re.compile(rb"# %% cell (\d{1,9})")


def cell_mark(number: int) -> str:
    return f"# %% cell {number}"


def place_in_notebook(program: bytes, line: int) -> str:
    """Return `cell 3, line 2`, or nothing if the program was no notebook."""
    if program.startswith(HEADING.encode()):
        for distance, text in enumerate(reversed(program.splitlines()[:line])):
            if mark := _MARK.fullmatch(text):
                return f"cell {int(mark[1])}, line {distance}"
    return ""

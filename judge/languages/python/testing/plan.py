"""What the judge tells the tests' process."""

from typing import NamedTuple

SOLUTION_FOLDER = "_judge_solution"
"""Where a solution's files lie among the tests', if it runs in their process."""
REWRITTEN_FOLDER = "_judge_rewritten"
"""Where the tests' code lies among their files, compiled and with its assertions rewritten."""


class Plan(NamedTuple):
    """The settings of the process that runs pytest. It gets them as a marshalled tuple."""

    module: str
    wanted: tuple[tuple[str, int], ...] | None = None
    """The tests to run, or None to list them all."""
    output_limit: int = 0
    working_folder: str = ""
    """The solution's working folder, or "" to stay in the one that this process was given."""
    solution: bytes = b""
    """The solution's compiled modules, if it is to run in this process."""

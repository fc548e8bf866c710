"""Make the program that the sandbox runs for the tests' side. This runs in the judge."""

import marshal
import os
from collections.abc import Iterable
from dataclasses import replace

from judge.languages.python.language import resident_program
from judge.languages.python.testing.plan import SOLUTION_FOLDER, Plan
from judge.model.kinds import Tests
from judge.sandbox.program import Program


def tests_program(
    kind: Tests,
    path: str,
    wanted: Iterable[tuple[str, int]] | None = None,
    output_limit: int = 0,
    working_folder: str = "",
    solution: Program | None = None,
) -> Program:
    """Return the program that runs the `wanted` tests of the file at `path`, or lists its tests.

    A `solution` runs in the same process.
    """
    keys = None if wanted is None else tuple(wanted)
    plan = Plan(
        kind.module, keys, output_limit, working_folder, solution.prelude if solution else b""
    )
    preload = kind.preload + (solution.resident.preload if solution and solution.resident else ())
    # The sandbox puts the first file's whole path in place of the command's first word.
    files = sorted(kind.files + kind.rewritten, key=lambda file: file.name != path)
    for file in solution.files if solution else ():
        files.append(replace(file, name=f"{SOLUTION_FOLDER}/{file.name}"))
    return replace(
        resident_program("testing.tests_side", (path, path), marshal.dumps(tuple(plan)), preload),
        files=tuple(files),
        data=solution.data if solution else (),
        # The working folder is made anew for each session, and a grant would not outlive it.
        writable=(os.path.dirname(working_folder),) if working_folder else (),
    )

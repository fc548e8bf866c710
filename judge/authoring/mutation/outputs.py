"""Write what `judge mutate` found: `mutants.csv`, and the cases that catch the survivors."""

from collections.abc import Iterator
from pathlib import Path

from judge.authoring.counterexamples import Regressions
from judge.authoring.mutation.mutants import Mutant
from judge.authoring.mutation.run import Mutation
from judge.files.writing import (
    require_output_folder,
    require_replaceable,
    write_whole,
    writing_output,
)
from judge.model.suite import Case
from judge.model.text import count
from judge.report.formats.cells import csv_lines, inert

_COLUMNS = ("problem", "line", "change", "outcome", "case", "file", "code")
_MOST_NAMED = 3


def table_path(out: Path) -> Path:
    """Return where `mutants.csv` goes. Raise InputError if someone else's file is in the way."""
    require_output_folder(out)
    require_replaceable(path := out / "mutants.csv", ",".join(_COLUMNS).encode())
    return path


def write_table(out: Path, problem_id: str, mutation: Mutation) -> Path:
    def cells(mutant: Mutant) -> Iterator[str]:
        outcome, case = mutation.outcome(mutant), mutation.killed.get(mutant, "")
        first_cells = problem_id, str(mutant.line), mutant.change, outcome, case
        return map(inert, (*first_cells, mutant.file, mutant.new_line))

    path = table_path(out)
    with writing_output(path):
        write_whole({path: csv_lines([_COLUMNS, *map(cells, mutation.mutants)]).encode()})
    return path


def save_cases(regressions: Regressions, mutation: Mutation) -> Iterator[tuple[Case, str]]:
    """Save the inputs that catch the survivors. Yield each new case, with the path of its file."""
    for found, caught in mutation.new_cases:
        mutants = [mutant for mutant in mutation.mutants if mutant in caught]
        slips = list(dict.fromkeys(f"{mutant.change} at line {mutant.line}" for mutant in mutants))
        if more := slips[_MOST_NAMED:]:
            slips[_MOST_NAMED:] = [count(len(more), "more slip")]
        note = f"Found by judge mutate. It catches {', '.join(slips)}."
        case = regressions.named(found, "mutants", note)
        if isinstance(path := regressions.save(case), str):
            yield case, path

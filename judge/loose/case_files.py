"""Read cases from a folder or a file, in whichever form it has."""

import os
from contextlib import ExitStack
from pathlib import Path

from judge.files.reading import MAX_YAML_BYTES, STDIN, read_argument
from judge.files.text import decode
from judge.loose.pairs import (
    ANSWER_WORDS,
    INPUT_WORDS,
    Pair,
    files_in,
    pairs_among,
    pairs_directly_in,
)
from judge.loose.samples import Samples
from judge.model.diagnostic import Diagnostics, InputError, Location
from judge.model.problem import Comparison, ProblemSpec
from judge.model.source import Source
from judge.sandbox.folders.scratch import scratch_folder

_PAIRS_HELP = "pairs are named like 1.in with 1.out or 1.ans, or input1.txt with output1.txt"


def read_samples(path: Path, cleanup: ExitStack) -> Samples:
    """Read the cases at a path. A zip is unpacked into a folder that lasts until `cleanup` ends."""
    try:
        if path.is_dir():
            return of_pairs(path, pairs_among(path, files_in(path)))
        if not (path.exists() or path == STDIN):
            raise InputError("there is no such file or folder")
        if path.suffix == ".py":
            return Samples(path, (), is_test_file=True)
        if path.suffix.lower() == ".zip":
            return _read_zip(path, cleanup.enter_context(scratch_folder()))
        is_sorted_by_role = path.parent.name.lower() in (*INPUT_WORDS, *ANSWER_WORDS)
        folder = path.parents[1] if is_sorted_by_role else path.parent
        beside = pairs_directly_in(folder) if path.is_file() else ()
        if named := [pair for pair in beside if path in (pair.given, pair.answer)]:
            return of_pairs(folder, named)
        return _read_text(path, decode(read_argument(path, MAX_YAML_BYTES)))
    except InputError as error:
        raise error.at(str(path)) from None


def of_pairs(place: Path, pairs: list[Pair]) -> Samples:
    if not pairs:
        raise InputError("it holds no cases", help=_PAIRS_HELP)
    return Samples(place, tuple(pair.as_case(_group_of(place)) for pair in pairs))


def _group_of(path: Path) -> str:
    """Name the group of a folder's or a file's cases."""
    if path.suffix == ".prob":
        return "cph"
    return "stdin" if path == STDIN else Path(os.path.abspath(path)).stem or "cases"


# The readers below import what they need, since most runs need none of it.


def _read_zip(path: Path, folder: Path) -> Samples:
    from judge.importers.archive import unpack

    unpack(path, folder, Location(str(path)))
    while len(inside := list(folder.iterdir())) == 1 and inside[0].is_dir():
        folder = inside[0]
    # A link in a zip could make any file of the user's an input.
    files = (file for file in files_in(folder) if file.resolve() == file)
    return of_pairs(path, pairs_among(folder, files))


def _read_text(path: Path, text: str) -> Samples:
    from judge.loose.companion import read_companion

    group, suffix = _group_of(path), path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        return _read_yaml(path, text, group)
    if suffix in (".json", ".prob") or text.lstrip().startswith('{"'):
        return read_companion(path, text, group)
    from judge.loose.statement import read_statement

    return read_statement(path, text, group)


def _read_yaml(path: Path, text: str, group: str) -> Samples:
    from judge.workspace.cases.text import CaseFile, read_cases

    def refuse_checker(name: str, line: int, role: str = "checker") -> Source:
        raise InputError("only a case in a workspace can name a checker", line, "use --checker")

    file = CaseFile(ProblemSpec(""), str(path), group, Comparison(), False, refuse_checker, False)
    cases = tuple(read_cases(text, file, diagnostics := Diagnostics()))
    if diagnostics.errors:
        raise diagnostics.errors[0]
    return Samples(path, cases)

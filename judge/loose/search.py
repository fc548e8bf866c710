"""Find the cases that lie beside a loose file."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from judge.languages.catalogue import language_of
from judge.loose.case_files import of_pairs, read_samples
from judge.loose.pairs import Pair, files_in, pairs_among, pairs_directly_in
from judge.loose.samples import Samples
from judge.model.diagnostic import InputError, Location

FOLDERS = ("test", "tests", "testcases", "test_cases", "testdata", "samples", "sample", "data")
_CPH_HASH = "[0-9a-f]" * 32
_USUAL_STEM = re.compile(
    r"(?i)main|code|sol(?:ution|ve)?\d*|(?:brute|gen|check|temp|test|sample)\w*"
)
"""The names of source files that are not named after a problem, and so own no pairs."""


def cases_beside(file: Path, other_names: Sequence[str], cleanup: ExitStack) -> Samples:
    """Return the first cases near a solution that have an answer, or else the first of all.

    `other_names` are further names by which its cases may go. Raise InputError if there are none.
    """
    unanswered = None
    for samples in _candidates(file, other_names, cleanup):
        if samples.has_answers:
            return samples
        if samples.cases and not unanswered:
            unanswered = samples
    if unanswered:
        return unanswered
    folders = ", ".join(f"{name}/" for name in (file.stem, *FOLDERS, "input"))
    raise InputError(
        "no cases were found beside it",
        Location(str(file)),
        f"looked in .cph/, for pairs such as 1.in and 1.out in its folder and in {folders}, and for"
        f" {', '.join(_file_names(file))}; name a folder or a file of cases after it",
    )


def _candidates(file: Path, other_names: Sequence[str], cleanup: ExitStack) -> Iterator[Samples]:
    """Yield the cases that may be a solution's, the likeliest first."""
    folder, stem = file.parent, file.stem
    kept = folder.glob(f".cph/.{glob.escape(file.name)}_{_CPH_HASH}.prob")
    if newest := max(kept, key=os.path.getmtime, default=None):
        yield read_samples(newest, cleanup)
    sources = (path.stem for path in files_in(folder, depth=1) if language_of(path.name))
    others = {name for name in sources if not _USUAL_STEM.fullmatch(name)} - {stem}
    for place, pairs in _places(folder, stem):
        if own := _own_pairs(pairs, {stem, *other_names}, others):
            yield of_pairs(place, own)
    for name in _file_names(file):
        if os.path.isfile(folder / name):
            yield read_samples(folder / name, cleanup)


def _places(folder: Path, stem: str) -> Iterator[tuple[Path, list[Pair]]]:
    """Yield each folder that may hold the cases, with its pairs. The likeliest comes first."""
    subfolders = {path.name.lower(): path for path in folder.iterdir() if path.is_dir()}
    usual = [subfolders[name] for name in FOLDERS if name in subfolders]
    for place in (*(inner / stem for inner in usual), folder / stem, *usual):
        if place.is_dir():
            yield place, pairs_among(place, files_in(place))
    yield folder, pairs_directly_in(folder)


def _own_pairs(pairs: list[Pair], names: set[str], others: set[str]) -> list[Pair]:
    """Return the pairs named after a solution, or if none is, those named after no other source."""
    longest_first = sorted({*names, *others}, key=lambda name: (-len(name), name not in names))

    def owner(pair: Pair) -> str | None:
        return next((name for name in longest_first if _is_named_after(pair.name, name)), None)

    owners = {pair: owner(pair) for pair in pairs}
    own = [pair for pair in pairs if owners[pair] in names]
    return own or [pair for pair in pairs if owners[pair] is None]


def _is_named_after(pair: str, source: str) -> bool:
    """Whether a pair is `a`, `a1` or `a-2` for the source `a`. `12` is not named after `1`."""
    if not pair.lower().startswith(source.lower()):
        return False
    rest = pair[len(source) :]
    return not rest[:1].isalnum() or rest[0].isdigit() != source[-1].isdigit()


def _file_names(file: Path) -> list[str]:
    """Return the names of the single files that may hold a solution's cases."""
    tests = ("test_{}.py", "{}_test.py", "tests/test_{}.py") if file.suffix == ".py" else ()
    return [name.format(file.stem) for name in (*tests, "{}.json", "{}.zip")]

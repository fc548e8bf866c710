"""Match input files with their answers, under the names that practisers' tools give them."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from judge.files.reading import EXECUTABLE_MARKS, check_case_text
from judge.languages.catalogue import BUILT_IN
from judge.model.diagnostic import InputError, Location
from judge.model.suite import Absent, Case
from judge.model.text import natural_key
from judge.workspace.discovery.tree import is_ignored

INPUT_WORDS = ("in", "input", "inputs", "inp")
ANSWER_WORDS = ("ans", "answer", "answers", "expected", "exp", "ok", "out", "output", "outputs")
"""The words that mark an answer. An earlier one wins, as `1.out` may be what a program wrote."""
_ROLE = re.compile(f"(?<![a-z])({'|'.join((*INPUT_WORDS, *ANSWER_WORDS))})(?![a-z])", re.I)
_LAST_ROLE = re.compile(f"{_ROLE.pattern}(?!.*{_ROLE.pattern})", re.I)
# Polygon's `01` has the answer `01.a`, and USACO's old `I.1` has `O.1`.
_SHORT_FORMS = (
    (re.compile(r"(^|/)(\d+)$"), r"\1\2.in"),
    (re.compile(r"(^|/)(\d+)\.a$"), r"\1\2.ans"),
    (re.compile(r"(^|/)I\.(\d+)$"), r"\1\2.in"),
    (re.compile(r"(^|/)O\.(\d+)$"), r"\1\2.out"),
)
_DATA_SUFFIX = re.compile(r"(?:\.(?:txt|dat|\d+\w?))?", re.I)
_MAX_DEPTH = 4


@dataclass(frozen=True, slots=True)
class Pair:
    """An input file, and the file of its answer if there is one."""

    name: str
    """The input's path without the word that marks it as one. It is empty for `input.txt`."""
    given: Path
    answer: Path | None

    def as_case(self, group: str) -> Case:
        """Raise InputError if a file cannot be read as text."""
        for path in filter(None, (self.given, self.answer)):
            try:
                check_case_text(str(path))
            except InputError as error:
                raise error.at(str(path)) from None
        answer = self.answer.resolve() if self.answer else Absent.ANSWER
        name, place = self.name or self.given.stem, Location(str(self.given))
        return Case(group, name, self.given.resolve(), answer, location=place)


def files_in(folder: Path, depth: int = _MAX_DEPTH) -> Iterator[Path]:
    """Yield a folder's files, and those of its subfolders down to `depth` levels in all."""
    try:
        entries = [entry for entry in os.scandir(folder) if not is_ignored(entry.name)]
    except OSError as error:
        message = f"the folder cannot be read: {error.strerror}"
        raise InputError(message, Location(str(folder))) from None
    for entry in entries:
        if os.path.isfile(entry):  # Unlike `entry.is_file`, it allows a link to itself.
            yield folder / entry.name
        elif depth > 1 and os.path.isdir(entry):
            yield from files_in(folder / entry.name, depth - 1)


def pairs_among(folder: Path, files: Iterable[Path]) -> list[Pair]:
    """Pair the files whose paths below `folder` differ only in the words for input and answer."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(files)}
    # In `ok.in` and `ok.out`, only the last word marks the file. In `in/1.in`, both words do.
    pairs = [pair for pair in _pairs(paths, _LAST_ROLE) if pair.answer]
    names = {pair.name for pair in pairs}
    rest = {name: path for name, path in paths.items() if _split(name, _LAST_ROLE)[0] not in names}
    return sorted(pairs + _pairs(rest, _ROLE), key=lambda pair: natural_key(pair.name))


def _pairs(paths: Mapping[str, Path], marks: re.Pattern[str]) -> list[Pair]:
    """Pair the files whose names are the same without the words that `marks` matches."""
    by_name: dict[str, dict[str, Path]] = {}
    for written, path in paths.items():
        name, role = _split(written, marks)
        if role and not _is_executable(path):
            by_name.setdefault(name, {}).setdefault(role, path)
    return [
        Pair(name, given, next(filter(None, map(by_role.get, ANSWER_WORDS)), None))
        for name, by_role in by_name.items()
        if (given := next(filter(None, map(by_role.get, INPUT_WORDS)), None))
    ]


def pairs_directly_in(folder: Path) -> list[Pair]:
    """Pair a folder's own files, and those of its subfolders such as `input` and `output`."""
    beside, words = list(files_in(folder, depth=1)), (*INPUT_WORDS, *ANSWER_WORDS)
    by_role = (path for path in folder.iterdir() if path.name.lower() in words and path.is_dir())
    return pairs_among(folder, [*beside, *(path for top in by_role for path in files_in(top))])


def _split(path: str, marks: re.Pattern[str]) -> tuple[str, str]:
    """Split a path into a case's name, and the word that says what the file is, or "" if none."""
    for short, full in _SHORT_FORMS:
        path = short.sub(full, path)
    roles, suffix = _ROLE.findall(path), os.path.splitext(path)[1]
    is_data = _DATA_SUFFIX.fullmatch(suffix) or _ROLE.fullmatch(suffix[1:])
    if not roles or not is_data or BUILT_IN.is_code(path):
        return "", ""
    rest = marks.sub("", re.sub(r"(?i)\.(?:txt|dat)$", "", path))
    parts = (re.sub(r"([-_. ])[-_. ]+", r"\1", part).strip("-_. ") for part in rest.split("/"))
    return "/".join(filter(None, parts)), roles[-1].lower()


def _is_executable(path: Path) -> bool:
    """Whether a file is a compiler's `a.out`, and so not the answer to `a.in`."""
    if path.suffix != ".out" or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return file.read(4) in EXECUTABLE_MARKS

"""Choose the main file among a student's files. Only older versions of a file are left out."""

import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from judge.files.text import decode_leniently, python_as_utf8
from judge.importers.submissions.uploads import HandedFile
from judge.languages.catalogue import Catalogue
from judge.languages.naming import snake_case
from judge.languages.sources import code_only
from judge.model.diagnostic import InputError
from judge.model.kinds import Tests
from judge.workspace.discovery.solutions import language_for
from judge.workspace.discovery.tree import MAX_FOLDER_DEPTH
from judge.workspace.spec.read import Spec
from judge.workspace.spec.solutions import ANY_FOLDER

_TEST = re.compile(r"(?:^|/)tests?[_/.]|[_.](?:test|spec)s?\.\w+$|Test(?:s|er)?\.java$")
_STARTS_A_PROGRAM = r"\bmain\s*\(|__main__|\binput\s*\(|\bstdin\b"
_DEFINES = (
    r"\b(?:def|class|struct|function)\s+{0}\b"
    r"|\b{0}\s*=\s*(?:lambda|function|async|\(|\w+\s*=>)"
    r"|\b{0}\s*\([^;{{}}()]{{0,500}}\)[\w ,.]{{0,100}}\s*\{{"
)
_DEFINES_ANYTHING = r"(?m)^(?:async def|def|class) "
_LOOKS_LIKE = {
    ".py": r"(?m)^def \w+\(.*:\s*$|^def \w+\(.*\): |^class \w+.*:\s*$|^print\(",
    ".cpp": r"(?m)^#include\s*<",
    ".java": r"(?m)^(?:public |final )*class \w+[^:\n]*\s*\{",
}


@dataclass(frozen=True, slots=True)
class Choice:
    """Which of a student's files make the solution, which are unused and why, and any doubts."""

    files: tuple[HandedFile, ...] = ()
    """The solution's files, with the main file first. Empty if no file can be judged."""
    unused: tuple[tuple[str, str], ...] = ()
    doubts: tuple[str, ...] = ()
    guess: str = ""
    """Names another file that could as well have been the main one, or is ""."""


class _Fitness(NamedTuple):
    """A sort key for how likely a file is to be the main one. Earlier fields matter more."""

    entry_rank: tuple[int, int]
    """Higher for a file that has one of `entry_names`: the outermost, and then the first listed."""
    defines_any: bool
    is_no_test: bool
    definitions: int
    is_not_imported: bool


def entry_names(spec: Spec) -> list[str]:
    """Return the names that a main file is expected to have, best first."""
    names = [entry.name for entry in spec.entry.get(ANY_FOLDER, ())]
    if isinstance(kind := spec.problem.kind, Tests):
        names.append(f"{kind.module.replace('.', '/')}.py")
    return names


def choose(files: Sequence[HandedFile], spec: Spec, catalogue: Catalogue) -> Choice:
    if not any(catalogue.language_of(file.name) for file in files):
        files = [_with_suffix(file) for file in files]
    refusals = {file.name: _why_not_main(file, spec, catalogue) for file in files}
    programs = [file for file in files if not refusals[file.name]]
    if not programs:
        return Choice(unused=tuple((file.shown, refusals[file.name]) for file in files))
    texts = {file: decode_leniently(file.data) for file in programs}
    imported = {name for file in programs for name in _imports(file, texts[file]) - {_stem(file)}}
    fitness = {file: _fitness(file, texts[file], spec, imported) for file in programs}
    main = max(programs, key=lambda file: (fitness[file], file.recency))
    latest = {file.name: file for file in sorted(files, key=attrgetter("recency"))}
    doubts = []
    if (last := latest[main.name]).recency > main.recency:
        doubts.append(f"{main.shown} was judged, as the later {last.shown} lacks what is asked for")
    latest[main.name] = main
    older = [file for file in files if file is not latest[file.name]]
    unused = [(file.shown, f"{latest[file.name].shown} was taken in its place") for file in older]
    kept = [main, *(file for file in files if file is latest[file.name] and file is not main)]
    equals = (
        file for file in programs if fitness[file] == fitness[main] and file.data != main.data
    )
    # The time of saving is no proof of a later version, as copying may have set it.
    rivals = (
        file for file in equals if file.name != main.name or file.recency[:-1] == main.recency[:-1]
    )
    guess = next(
        (f"{main.shown} was judged, and {file.shown} could have been" for file in rivals), ""
    )
    return Choice(_without_common_folder(kept, texts.values()), tuple(unused), tuple(doubts), guess)


def _why_not_main(file: HandedFile, spec: Spec, catalogue: Catalogue) -> str:
    try:
        language_for(file.name, spec.problem, catalogue)
    except InputError as error:
        return error.message
    return "" if file.data.strip() else "it is empty"


def _with_suffix(file: HandedFile) -> HandedFile:
    """Give a `.txt` or suffixless file the suffix of the language that its text looks like."""
    stem, suffix = posixpath.splitext(file.name)
    text = decode_leniently(file.data) if suffix.lower() in ("", ".txt", ".text") else ""
    if guess := next((ext for ext, sign in _LOOKS_LIKE.items() if re.search(sign, text)), None):
        remark = f"{file.shown} was read as a {guess} file"
        data = python_as_utf8(file.data) if guess == ".py" else text.encode()
        return replace(file, name=stem + guess, data=data, remarks=(remark,))
    return file


def _fitness(file: HandedFile, text: str, spec: Spec, imported: set[str]) -> _Fitness:
    names = [function.name for function in spec.problem.kind.functions]
    spellings = (f"(?:{re.escape(name)}|{re.escape(snake_case(name))})" for name in names)
    signs = list(map(_DEFINES.format, spellings))
    ranks = (
        (entry.count("/") - file.name.count("/"), -place)
        for place, entry in enumerate(entry_names(spec))
        if f"/{file.name}".lower().endswith(f"/{entry}".lower())
    )
    entry_rank = max(ranks, default=(-MAX_FOLDER_DEPTH, 0))
    is_not_imported, is_no_test = _stem(file) not in imported, not _TEST.search(file.name)
    if isinstance(spec.problem.kind, Tests):
        # The tests' module may be one that a demo imports, or one that imports a helper.
        signs, is_not_imported = [_DEFINES_ANYTHING], True
    # A program's helper may read the input, but only the main file is imported by no other.
    starts = is_not_imported and is_no_test and re.search(_STARTS_A_PROGRAM, text)
    definitions = sum(bool(re.search(sign, text)) for sign in signs) if signs else int(bool(starts))
    return _Fitness(entry_rank, definitions > 0, is_no_test, definitions, is_not_imported)


def _imports(file: HandedFile, text: str) -> set[str]:
    """Return every word that may name another file which this one uses."""
    if file.name.endswith(".java"):  # A class of the same package needs no import.
        return set(re.findall(r"\b[A-Z]\w*", code_only(text)))
    lines = re.findall(r"(?m)^[ \t]*(?:from|import|mod|#include)\b(.*)|require\((.*)", text)
    return set(re.findall(r"\w+", " ".join(map("".join, lines))))


def _stem(file: HandedFile) -> str:
    return posixpath.splitext(posixpath.basename(file.name))[0]


def _without_common_folder(
    files: Sequence[HandedFile], code: Collection[str]
) -> tuple[HandedFile, ...]:
    """Remove the folders that enclose all the files, down to one that the code refers to."""
    folders = posixpath.commonpath([posixpath.dirname(file.name) for file in files]).split("/")

    def is_unused(folder: str) -> bool:
        use = r"""\b(?:from|import) {0}\b|["'](?:\./)?{0}/""".format(re.escape(folder))
        return len(files) == 1 or not any(re.search(use, text) for text in code)

    top = "/".join(takewhile(is_unused, folders))
    return tuple(replace(file, name=file.name[len(top) :].lstrip("/")) for file in files)

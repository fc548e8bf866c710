"""Choose which of a student's files is the main one, and which go with it."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from judge.files.text import decode_leniently
from judge.importers.submissions.uploads import HandedFile, latest_versions
from judge.languages.catalogue import Catalogue
from judge.languages.naming import snake_case
from judge.model.diagnostic import InputError
from judge.workspace.discovery.solutions import language_for
from judge.workspace.spec.read import Spec
from judge.workspace.spec.solutions import ANY_FOLDER

_TEST = re.compile(r"(?:^|/)tests?[_/.]|[_.](?:test|spec)s?\.\w+$|Test(?:s|er)?\.java$")
_STARTS_A_PROGRAM = r"\bmain\s*\(|__main__|\binput\s*\(|\bstdin\b"
_DEFINES = (
    r"\b(?:def|class|struct|function)\s+{0}\b"
    r"|\b{0}\s*=\s*(?:lambda|function|async|\(|\w+\s*=>)"
    r"|\b{0}\s*\([^;{{}}()]{{0,500}}\)[\w ,.]{{0,100}}\s*\{{"
)
_LOOKS_LIKE = {
    ".py": r"(?m)^def \w+\(.*:\s*$|^def \w+\(.*\): |^class \w+.*:\s*$|^print\(",
    ".cpp": r"(?m)^#include\s*<",
    ".java": r"(?m)^(?:public |final )*class \w+[^:\n]*\s*\{",
}


@dataclass(frozen=True, slots=True)
class Choice:
    files: tuple[HandedFile, ...] = ()
    """The main one first. Empty if none can be judged."""
    unused: tuple[tuple[str, str], ...] = ()
    doubts: tuple[str, ...] = ()


class _Fitness(NamedTuple):
    """How likely a file is to be the main one. Each field decides before those after it."""

    defines_any: bool
    is_no_test: bool
    definitions: int
    is_entry: bool
    is_not_imported: bool


def choose(files: Sequence[HandedFile], spec: Spec, catalogue: Catalogue) -> Choice:
    if not any(catalogue.language_of(it.name) for it in files):
        files = [_with_suffix(it) for it in files]
    refusals = {it.name: _why_not_main(it, spec, catalogue) for it in files}
    programs = [it for it in files if not refusals[it.name]]
    if not programs:
        return Choice(unused=tuple((it.shown, refusals[it.name]) for it in files))
    texts = {it: decode_leniently(it.data) for it in programs}
    imported = {name for it in programs for name in _imports(texts[it]) - {_stem(it)}}
    fitness = {it: _fitness(it, texts[it], spec, imported) for it in programs}
    main = max(programs, key=lambda it: (fitness[it], it.recency))
    latest = {it.name: it for it in latest_versions(files)}
    doubts = []
    if (last := latest[main.name]).recency > main.recency:
        doubts.append(f"{main.shown} was judged, as the later {last.shown} lacks what is asked for")
    kept, unused = [main], []
    for file in (it for it in files if it is not main):
        is_rival = file in fitness and fitness[file][:3] == fitness[main][:3]
        if file is not (newest := main if file.name == main.name else latest[file.name]):
            unused.append((file.shown, f"{newest.shown} was taken in its place"))
        elif is_rival and _is_left_out(file, texts[main], fitness[file], imported):
            unused.append((file.shown, f"{main.shown} was taken in its place"))
            if fitness[file] == fitness[main] and file.data != main.data:
                doubts.append(f"{main.shown} was judged, and {file.shown} could have been")
        else:
            kept.append(file)
    return Choice(_from_their_top(kept), tuple(unused), tuple(doubts))


def _is_left_out(rival: HandedFile, main_text: str, fitness: _Fitness, imported: set[str]) -> bool:
    """A second file that defines the same would not compile together with the main one."""
    is_needed = _stem(rival) in imported or re.search(
        rf"\b{re.escape(_stem(rival))}[.(]", main_text
    )
    return bool(fitness.definitions) and not is_needed


def _why_not_main(file: HandedFile, spec: Spec, catalogue: Catalogue) -> str:
    try:
        language_for(file.name, spec.problem, catalogue)
    except InputError as error:
        return error.message
    return "" if file.data.strip() else "it is empty"


def _with_suffix(file: HandedFile) -> HandedFile:
    """Give a text file the suffix of the language that it is plainly in."""
    stem, suffix = posixpath.splitext(file.name)
    text = decode_leniently(file.data) if suffix.lower() in ("", ".txt", ".text") else ""
    if found := next((it for it, sign in _LOOKS_LIKE.items() if re.search(sign, text)), None):
        remark = f"{file.shown} was read as a {found} file"
        return replace(file, name=stem + found, data=text.encode(), remarks=(remark,))
    return file


def _fitness(file: HandedFile, text: str, spec: Spec, imported: set[str]) -> _Fitness:
    names = [it.name for it in spec.problem.kind.functions]
    signs = [_DEFINES.format(f"(?:{re.escape(it)}|{re.escape(snake_case(it))})") for it in names]
    entries = (it.name.lower() for it in spec.entry.get(ANY_FOLDER, ()))
    is_entry = any(f"/{file.name.lower()}".endswith(f"/{it}") for it in entries)
    is_not_imported, is_no_test = _stem(file) not in imported, not _TEST.search(file.name)
    # A program's helper may read the input, but only the main file is imported by no other.
    starts = is_entry or (is_not_imported and is_no_test and re.search(_STARTS_A_PROGRAM, text))
    definitions = sum(bool(re.search(it, text)) for it in signs) if signs else int(bool(starts))
    return _Fitness(definitions > 0, is_no_test, definitions, is_entry, is_not_imported)


def _imports(text: str) -> set[str]:
    """Return every word of the lines that bring in other files."""
    lines = re.findall(
        r"(?m)^[ \t]*(?:from (\S+)|(?:import|mod|#include)\b(.*))|require\((.*)", text
    )
    return set(re.findall(r"\w+", " ".join(map("".join, lines))))


def _stem(file: HandedFile) -> str:
    return posixpath.splitext(posixpath.basename(file.name))[0]


def _from_their_top(files: Sequence[HandedFile]) -> tuple[HandedFile, ...]:
    top = posixpath.commonpath([posixpath.dirname(it.name) for it in files])
    return tuple(replace(it, name=it.name[len(top) :].lstrip("/")) for it in files)

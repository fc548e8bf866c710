"""Make the mutants of a reference: its copies that each have one small change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge.authoring.mutation.changes import Change, changes_to, narrowed
from judge.authoring.mutation.tokens import Code
from judge.languages.catalogue import language_of
from judge.model.source import SourceFile
from judge.model.suite import Solution
from judge.model.text import KEEP_BYTES, shorten

_LONGEST_SHOWN = 60


@dataclass(frozen=True, slots=True, eq=False)
class Mutant:
    """The reference with one change."""

    solution: Solution
    file: str
    """The changed file's path below `solutions/<problem>/`."""
    line: int
    change: str
    """The change in a few words, such as "`<=` for `<`"."""
    old_line: str
    new_line: str


def mutants_of(reference: Solution) -> list[Mutant]:
    """Return a mutant for each distinct change to the reference's own code, in the code's order."""
    source, mutants = reference.source, list[Mutant]()
    own = (file for file in source.companions if not file.is_library)
    language = language_of(source.main.name)
    for file in (source.main, *(file for file in own if _is_like(file, source.main))):
        code = Code.of(file.data.decode(errors=KEEP_BYTES).replace("\r\n", "\n"), language)
        seen = {code.text}
        for words, changes in _described_changes(code):
            if (text := _changed(code, changes)) in seen:
                continue
            seen.add(text)
            line = code.text.count("\n", 0, code.tokens[changes[0].first].start) + 1
            lines = (version.split("\n")[line - 1].strip() for version in (code.text, text))
            solution = _with_file(reference, file, text.encode(errors=KEEP_BYTES))
            name = source.full_name(file.name) or file.name
            mutants.append(Mutant(solution, name, line, words, *lines))
    return mutants


def _is_like(file: SourceFile, main: SourceFile) -> bool:
    """Whether a file is in the main file's language. A header is not, as it may be a library's."""
    return file.name.rpartition(".")[2] == main.name.rpartition(".")[2]


def _described_changes(code: Code) -> Iterator[tuple[str, Sequence[Change]]]:
    for change in changes_to(code):
        old, new = (
            shorten(" ".join(text.split()), _LONGEST_SHOWN)
            for text in (code.text_of(change.first, change.last), change.text)
        )
        yield f"`{new}` for `{old}`" if new not in ("", "pass") else f"without `{old}`", [change]
    yield from narrowed(code)


def _changed(code: Code, changes: Sequence[Change]) -> str:
    text = code.text
    for first, last, replacement in reversed(changes):
        text = text[: code.tokens[first].start] + replacement + text[code.tokens[last].end :]
    return text


def _with_file(reference: Solution, file: SourceFile, data: bytes) -> Solution:
    source, changed = reference.source, replace(file, data=data)
    if file is source.main:
        return replace(reference, source=replace(source, main=changed))
    companions = tuple(changed if other is file else other for other in source.companions)
    return replace(reference, source=replace(source, companions=companions))

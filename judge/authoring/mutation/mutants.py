"""Make the mutants of a reference: its copies that each have one small change."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge.authoring.mutation.changes import Change, changes_to, narrowed
from judge.authoring.mutation.tokens import Code
from judge.authoring.mutation.value_changes import value_changes
from judge.languages.catalogue import language_of
from judge.model.source import SourceFile
from judge.model.suite import Solution
from judge.model.text import KEEP_BYTES, shorten

_LONGEST_SHOWN, _LONGEST_LINE = 60, 1000
_TWO_WORD_CHARACTERS = re.compile(r"\w\w")


@dataclass(frozen=True, slots=True, eq=False)
class Mutant:
    """The reference with one change. Its text is made on demand, as there may be thousands."""

    reference: Solution
    source_file: SourceFile
    code: Code
    changes: Sequence[Change]
    change: str
    """The change in a few words, such as "`<=` for `<`"."""
    is_of_value: bool
    """Whether it mishandles a value. Those are judged last, and get only the small inputs."""

    @property
    def solution(self) -> Solution:
        data = _changed(self.code, self.changes).encode(errors=KEEP_BYTES)
        return _with_file(self.reference, self.source_file, data)

    @property
    def file(self) -> str:
        """The changed file's path below `solutions/<problem>/`."""
        return self.reference.source.full_name(self.source_file.name) or self.source_file.name

    @property
    def line(self) -> int:
        return self.code.text.count("\n", 0, self._start) + 1

    @property
    def old_line(self) -> str:
        return _line_at(self.code.text, self._start)

    @property
    def new_line(self) -> str:
        return _line_at(_changed(self.code, self.changes), self._start)

    @property
    def _start(self) -> int:
        return self.code.tokens[self.changes[0].first].start


def mutants_of(reference: Solution) -> list[Mutant]:
    """Return a mutant for each distinct change to the reference's own code."""
    mutants = []
    for file, code in own_code(reference):
        seen = {hash(code.text)}
        for words, changes, is_of_value in _described_changes(code):
            if (digest := hash(_changed(code, changes))) not in seen:
                seen.add(digest)
                mutants.append(Mutant(reference, file, code, changes, words, is_of_value))
    return mutants


def own_code(reference: Solution) -> Iterator[tuple[SourceFile, Code]]:
    """Yield each of the reference's files that may be changed, with its tokens."""
    source = reference.source
    own = (file for file in source.companions if not file.is_library)
    language = language_of(source.main.name)
    for file in (source.main, *(file for file in own if _is_like(file, source.main))):
        yield file, Code.of(file.data.decode(errors=KEEP_BYTES).replace("\r\n", "\n"), language)


def _line_at(text: str, offset: int) -> str:
    line = text[text.rfind("\n", 0, offset) + 1 :].partition("\n")[0]
    return shorten(line.strip(), _LONGEST_LINE)


def _is_like(file: SourceFile, main: SourceFile) -> bool:
    """Whether a file is in the main file's language. A header is not, as it may be a library's."""
    return file.name.rpartition(".")[2] == main.name.rpartition(".")[2]


def _described_changes(code: Code) -> Iterator[tuple[str, Sequence[Change], bool]]:
    yield from ((_words(code, change), [change], False) for change in changes_to(code))
    yield from ((words, changes, False) for words, changes in narrowed(code))
    yield from ((_words(code, change), [change], True) for change in value_changes(code))


def _words(code: Code, change: Change) -> str:
    old, new = (
        shorten(" ".join(text.split()), _LONGEST_SHOWN)
        for text in (code.text_of(change.first, change.last), change.text)
    )
    return f"`{new}` for `{old}`" if new not in ("", "pass") else f"without `{old}`"


def _changed(code: Code, changes: Sequence[Change]) -> str:
    text = code.text
    for first, last, replacement in reversed(changes):
        before, after = text[: code.tokens[first].start], text[code.tokens[last].end :]
        text = _joined(before, _joined(replacement, after))
    return text


def _joined(left: str, right: str) -> str:
    """Join two pieces of code, with a space where two words would otherwise become one."""
    return f"{left} {right}" if _TWO_WORD_CHARACTERS.match(left[-1:] + right[:1]) else left + right


def _with_file(reference: Solution, file: SourceFile, data: bytes) -> Solution:
    source, changed = reference.source, replace(file, data=data)
    if file is source.main:
        return replace(reference, source=replace(source, main=changed))
    companions = tuple(changed if other is file else other for other in source.companions)
    return replace(reference, source=replace(source, companions=companions))

"""A class's students, what each handed in, and which student a name stands for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations, permutations

# Letters that Unicode does not write as a plain one with an accent, and apostrophes.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'\u2019\u02bc", "")
)
_ACCENT = re.compile("[\u0300-\u036f]")
_SPELLED_UMLAUT = re.compile("(?<=[aou])e")
# Moodle's word for it, in the languages in which a roster's headings are read.
_PARTICIPANT = re.compile(r"^(?:participant|teilnehmer)\D*(?=\d+$)")
_MOST_WORDS = 5
"""The longest name whose words are tried in every order."""
_LONGEST_NAME = 50


@dataclass(frozen=True, slots=True)
class Student:
    name: str
    id: str
    solution: str
    """What their solution to every problem is called, less its suffix."""
    aliases: tuple[str, ...] = ()
    """Their other ids, such as an email address or a login."""

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.id, *self.aliases)))


@dataclass(frozen=True, slots=True)
class Label:
    """What a file's or a folder's name tells of whose it is."""

    name: str
    ids: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str) -> "Label":
        """Take each word that has a digit for an id, and the whole text for one too."""
        numbered = [word for word in words_of(text) if re.search("[0-9]", word)]
        name = " ".join(word for word in words_of(text) if word not in numbered)
        return cls(name, (text, *numbered))


class Evidence(IntEnum):
    """Why a label is taken for a student's. The higher wins."""

    NEAR_NAME = 1
    ID = 2
    NAME = 3
    NAME_AND_ID = 4
    SOLUTION = 5


@dataclass(frozen=True, slots=True)
class Match:
    candidates: tuple[Student, ...] = ()
    evidence: Evidence = Evidence.NEAR_NAME
    student: Student | None = None
    """The only candidate, unless another label has as good a claim to them."""


class StudentIndex:
    def __init__(self, students: Sequence[Student]) -> None:
        self._students = students
        self._by_solution = {it.solution: it for it in students}
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_near_name: dict[str, set[int]] = defaultdict(set)
        self._by_part: dict[str, set[int]] = defaultdict(set)
        for number, student in enumerate(students):
            for id_ in filter(None, map(_plain_id, (student.solution, *student.ids))):
                self._by_id[id_].add(number)
            words = words_of(student.name)
            for spelling in _in_any_order(words):
                self._by_name[spelling].add(number)
                self._by_near_name[_near(spelling)].add(number)
            for part in _parts(words):
                self._by_part[part].add(number)

    def match(self, labels: Sequence[Label]) -> list[Match]:
        """Find whose each of one assignment's labels is. No student gets two, and none is a guess
        between two students."""
        found = list(map(self._find, labels))
        claims: dict[Student, list[Evidence]] = defaultdict(list)
        for candidates, evidence in found:
            if len(candidates) == 1:
                claims[candidates[0]].append(evidence)
        matches = []
        for candidates, evidence in found:
            wins = len(candidates) == 1 and sum(it >= evidence for it in claims[candidates[0]]) == 1
            matches.append(Match(candidates, evidence, candidates[0] if wins else None))
        return matches

    def _find(self, label: Label) -> tuple[tuple[Student, ...], Evidence]:
        if label.ids and (student := self._by_solution.get(label.ids[0])):
            return (student,), Evidence.SOLUTION
        words = words_of(label.name)
        named = self._by_name.get("".join(words), set())
        numbered = _looked_up(self._by_id, map(_plain_id, label.ids))
        # The first id may be a whole name, such as `hw1_ada`, of which the others are words.
        numbered = _looked_up(self._by_id, map(_plain_id, label.ids[:1])) or numbered
        if both := named & numbered:
            numbers, evidence = both, Evidence.NAME_AND_ID
        elif named:
            numbers, evidence = named, Evidence.NAME
        elif numbered:
            numbers, evidence = numbered, Evidence.ID
        else:
            whole = _near("".join(words))
            numbers = _looked_up(self._by_near_name, (whole, *_parts(words)))
            numbers, evidence = numbers | self._by_part.get(whole, set()), Evidence.NEAR_NAME
        return tuple(self._students[it] for it in sorted(numbers)), evidence


def words_of(name: str) -> list[str]:
    """Split a name into words, in lower case and without accents."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_PLAIN)
    letters = (it if unicodedata.category(it)[0] in "LMN" else " " for it in bare)
    return unicodedata.normalize("NFC", "".join(letters)).split()


def solution_name(*texts: str) -> str:
    """Make a name that any disk and any shell takes: `ada_lovelace` of `Lovelace, Ada`."""
    ordered = (" ".join(reversed(it.split(","))) if it.count(",") == 1 else it for it in texts)
    return "_".join(filter(None, ("_".join(words_of(it))[:_LONGEST_NAME] for it in ordered)))


def is_participant(id_: str) -> bool:
    """Whether an id is one of those that Moodle makes anew for each assignment."""
    return bool(_PARTICIPANT.match("".join(words_of(id_))))


def _plain_id(id_: str) -> str:
    """A spreadsheet drops a number's leading zeros."""
    return _PARTICIPANT.sub("participant", "".join(words_of(id_))).lstrip("0")


def _looked_up(index: dict[str, set[int]], keys: Iterable[str]) -> set[int]:
    return {number for key in keys for number in index.get(key, ())}


def _in_any_order(words: Sequence[str]) -> Iterator[str]:
    """Canvas joins a name's words with nothing between them, so all spellings are joined."""
    if len(words) > _MOST_WORDS:
        return ("".join([*words[at:], *words[:at]]) for at in range(len(words)))
    return filter(None, map("".join, permutations(words)))


def _parts(words: Sequence[str]) -> Iterator[str]:
    """Give the spellings that leave out a word, or all but two."""
    for size in {2, len(words) - 1} if 2 < len(words) <= _MOST_WORDS else ():
        for some in combinations(words, size):
            yield from map(_near, _in_any_order(some))


def _near(spelling: str) -> str:
    """Let `Mueller` meet `Müller`, which has lost its accent."""
    return _SPELLED_UMLAUT.sub("", spelling)

"""A class's students, and the matching of file and folder names to them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations, permutations

# Letters that NFKD does not split into a plain letter and an accent, and apostrophes.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'\u2019\u02bc", "")
)
_ACCENT = re.compile("[\u0300-\u036f]")
_SPELLED_UMLAUT = re.compile("(?<=[aou])e")
# Matches the start of Moodle's "Participant 123", in each language that rosters are read in.
_PARTICIPANT = re.compile(r"^(?:participant|teilnehmer)\D*(?=\d+$)")
_MAX_WORDS = 5
"""The most words that a name may have for every order of them to be tried."""
_LONGEST_NAME = 50


@dataclass(frozen=True, slots=True)
class Student:
    name: str
    id: str
    solution: str
    """The name of the student's solution to every problem, without its suffix."""
    aliases: tuple[str, ...] = ()
    """The student's other ids, such as an email address or a login."""

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.id, *self.aliases)))


@dataclass(frozen=True, slots=True)
class Label:
    """The name and ids, taken from a file's or a folder's name, that identify its owner."""

    name: str
    ids: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str) -> "Label":
        """Parse a file's name. The whole text and each word with a digit are possible ids."""
        numbered = [word for word in words_of(text) if re.search("[0-9]", word)]
        name = " ".join(word for word in words_of(text) if word not in numbered)
        return cls(name, (text, *numbered))


class Evidence(IntEnum):
    """The grounds on which a label matches a student, from weakest to strongest."""

    NEAR_NAME = 1
    ID = 2
    NAME = 3
    NAME_AND_ID = 4
    SOLUTION = 5


@dataclass(frozen=True, slots=True)
class Match:
    """The students whom a label may belong to, and the evidence for that."""

    candidates: tuple[Student, ...] = ()
    evidence: Evidence = Evidence.NEAR_NAME
    student: Student | None = None
    """The matched student: the only candidate, unless another label has an equal claim."""


class StudentIndex:
    """Looks up students by id, by name, or by an approximate or partial name."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._students = students
        self._by_solution = {student.solution: student for student in students}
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
                self._by_near_name[_fold_umlauts(spelling)].add(number)
            for part in _partial_names(words):
                self._by_part[part].add(number)

    def match(self, labels: Sequence[Label]) -> list[Match]:
        """Match one assignment's labels to students, one to one. Ambiguous ones match nobody."""
        lookups = list(map(self._find, labels))
        claims: dict[Student, list[Evidence]] = defaultdict(list)
        for candidates, evidence in lookups:
            if len(candidates) == 1:
                claims[candidates[0]].append(evidence)
        matches = []
        for candidates, evidence in lookups:
            competing = claims[candidates[0]] if len(candidates) == 1 else []
            wins = sum(claim >= evidence for claim in competing) == 1
            matches.append(Match(candidates, evidence, candidates[0] if wins else None))
        return matches

    def _find(self, label: Label) -> tuple[tuple[Student, ...], Evidence]:
        if label.ids and (student := self._by_solution.get(label.ids[0])):
            return (student,), Evidence.SOLUTION
        words = words_of(label.name)
        named = self._by_name.get("".join(words), set())
        # The first id may be a whole name, such as `hw1_ada`, so it outranks the words in it.
        ids = list(map(_plain_id, label.ids))
        numbered = _look_up(self._by_id, ids[:1]) or _look_up(self._by_id, ids)
        if both := named & numbered:
            numbers, evidence = both, Evidence.NAME_AND_ID
        elif named:
            numbers, evidence = named, Evidence.NAME
        elif numbered:
            numbers, evidence = numbered, Evidence.ID
        else:
            whole = _fold_umlauts("".join(words))
            numbers = _look_up(self._by_near_name, (whole, *_partial_names(words)))
            numbers, evidence = numbers | self._by_part.get(whole, set()), Evidence.NEAR_NAME
        return tuple(self._students[number] for number in sorted(numbers)), evidence


def words_of(name: str) -> list[str]:
    """Split a name into words, in lower case and without accents."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_PLAIN)
    letters = (char if unicodedata.category(char)[0] in "LMN" else " " for char in bare)
    return unicodedata.normalize("NFC", "".join(letters)).split()


def solution_name(*texts: str) -> str:
    """Make a name that is safe in paths and shells: `Lovelace, Ada` gives `ada_lovelace`."""
    names = (" ".join(text.split(",")[::-1]) if text.count(",") == 1 else text for text in texts)
    return "_".join(filter(None, ("_".join(words_of(name))[:_LONGEST_NAME] for name in names)))


def is_participant(id_: str) -> bool:
    """Whether an id is a Moodle participant number, which changes with each assignment."""
    return bool(_PARTICIPANT.match("".join(words_of(id_))))


def _plain_id(id_: str) -> str:
    """Normalize an id for lookup. Leading zeros are removed, since spreadsheets drop them."""
    return _PARTICIPANT.sub("participant", "".join(words_of(id_))).lstrip("0")


def _look_up(index: dict[str, set[int]], keys: Iterable[str]) -> set[int]:
    return {number for key in keys for number in index.get(key, ())}


def _in_any_order(words: Sequence[str]) -> Iterator[str]:
    """Yield a name's words in each order, joined with no separator, as Canvas writes them."""
    if len(words) > _MAX_WORDS:
        return ("".join([*words[at:], *words[:at]]) for at in range(len(words)))
    return filter(None, map("".join, permutations(words)))


def _partial_names(words: Sequence[str]) -> Iterator[str]:
    """Yield the spellings of a name with one word left out, or with only two words kept."""
    for size in {2, len(words) - 1} if 2 < len(words) <= _MAX_WORDS else ():
        for kept in combinations(words, size):
            yield from map(_fold_umlauts, _in_any_order(kept))


def _fold_umlauts(spelling: str) -> str:
    """Reduce `ae`, `oe` and `ue` to one vowel, so that `Mueller` can match `Müller`."""
    return _SPELLED_UMLAUT.sub("", spelling)

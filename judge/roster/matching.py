"""Match the names of uploads and solutions to a roster, for both the import and the gradebook."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations, permutations

from judge.roster.students import Student, joined_words, plain_id, words_of

_SPELLED_UMLAUT = re.compile("(?<=[aou])e")
_MAX_WORDS = 5
"""The most words that a name may have for every order of them to be tried."""
_SHORTEST_NUMBER = 3
"""The fewest digits of an id that is trusted within a longer name, unlike the 1 of `Week 1`."""


@dataclass(frozen=True, slots=True)
class Label:
    """What an upload's or a solution's name tells about its owner."""

    text: str
    """The whole name, which may be a student's solution name, id or alias."""
    name: str
    """The part that may be a person's name, or "" if the work is anonymous."""
    ids: tuple[str, ...] = ()
    """Ids that a course system gave. With none, ids are looked for within `text`."""
    solution: str = ""
    """The solution name that an earlier import gave this work, or "" if there was none.

    It is matched against the students' solution names, ids and aliases.
    """
    accepts_near_name: bool = False

    @classmethod
    def of(cls, text: str, accepts_near_name: bool = False) -> "Label":
        """Parse a name of no known layout."""
        name = " ".join(word for word in words_of(text) if not re.search("[0-9]", word))
        return cls(text, name, accepts_near_name=accepts_near_name)


class Evidence(IntEnum):
    """The grounds on which a label matches a student, from weakest to strongest."""

    HINT = 1
    """A name that is only similar, or an id beside another's name."""
    ID = 2
    NAME = 3
    NAME_AND_ID = 4
    ALIAS = 5
    SOLUTION = 6


@dataclass(frozen=True, slots=True)
class Match:
    """The students whom a label may belong to, and the evidence for that."""

    candidates: tuple[Student, ...] = ()
    evidence: Evidence = Evidence.HINT
    student: Student | None = None
    """The matched student: the only candidate, unless another label has an equal claim."""


class StudentIndex:
    """Looks up a roster's students by id, name, alias or group."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self._by_solution = {student.solution: student for student in students}
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_near_name: dict[str, set[int]] = defaultdict(set)
        self._by_part: dict[str, set[int]] = defaultdict(set)
        self._by_group: dict[str, list[Student]] = defaultdict(list)
        for number, student in enumerate(students):
            for id_ in filter(None, map(plain_id, student.ids)):
                self._by_id[id_].add(number)
            # An id or an alias without digits, such as `Bobby Marsh`, may be used as a name.
            others = (
                key for key in (student.solution, *student.ids) if not re.search(r"[\d@]", key)
            )
            for name in {student.name, *others}:
                for spelling in _in_any_order(words_of(name)):
                    self._by_name[spelling].add(number)
                    self._by_near_name[_fold_umlauts(spelling)].add(number)
            for part in _partial_names(words_of(student.name)):
                self._by_part[part].add(number)
            if group := joined_words(student.group):
                self._by_group[group].append(student)

    def members(self, group: str) -> Sequence[Student]:
        """Return the members of the group of this name. Empty if no group or several have it."""
        members = self._by_group.get(joined_words(group), ())
        return members if len({member.group for member in members}) == 1 else ()

    def mentioned_in(self, text: str) -> list[Student]:
        """Return every student whose id or full name is within a text."""
        words = words_of(text)
        spans = combinations(range(len(words) + 1), 2)
        names = ("".join(words[start:end]) for start, end in spans if end - start > 1)
        ids = (id_ for id_ in self._ids_within(text) if _is_distinct(id_, text))
        numbers = _look_up(self._by_name, names) | _look_up(self._by_id, ids)
        return [self.students[number] for number in sorted(numbers)]

    def match(self, labels: Sequence[Label]) -> list[Match]:
        """Match one assignment's labels to students, one to one. Ambiguous ones match nobody."""
        lookups = list(map(self._find, labels))
        claims: dict[Student, list[Evidence]] = defaultdict(list)
        for candidates, evidence in lookups:
            if len(candidates) == 1:
                claims[candidates[0]].append(evidence)
        matches = []
        for label, (candidates, evidence) in zip(labels, lookups, strict=True):
            competing = claims[candidates[0]] if len(candidates) == 1 else []
            is_enough = evidence > Evidence.HINT or label.accepts_near_name
            wins = is_enough and sum(claim >= evidence for claim in competing) == 1
            matches.append(Match(candidates, evidence, candidates[0] if wins else None))
        return matches

    def _find(self, label: Label) -> tuple[tuple[Student, ...], Evidence]:
        if student := self._by_solution.get(label.solution) or self._by_solution.get(label.text):
            return (student,), Evidence.SOLUTION
        numbers, evidence = self._best_evidence(label)
        return tuple(self.students[number] for number in sorted(numbers)), evidence

    def _best_evidence(self, label: Label) -> tuple[set[int], Evidence]:
        if aliased := _look_up(self._by_id, map(plain_id, (label.text, label.solution))):
            # One student's login may be another's name.
            named = self._by_name.get(joined_words(label.text), set())
            return (aliased & named) or (aliased | named), Evidence.ALIAS
        # Brightspace puts ` - ` on each side of the name.
        named = _look_up(self._by_name, map(joined_words, (label.name, *label.text.split(" - "))))
        near = self._near(label.name)
        ids = list(map(plain_id, label.ids)) or self._ids_within(label.text)
        numbered = _look_up(self._by_id, ids)
        if both := (named or near) & numbered:
            return both, Evidence.NAME_AND_ID
        if named:
            return named, Evidence.NAME
        if label.ids:
            # A course system puts an id beside a group's name too, so the names must not differ.
            nameless = {at for at in numbered if not self.students[at].has_name}
            trusted = nameless if label.name else numbered
        else:
            trusted = _look_up(self._by_id, (id_ for id_ in ids if _is_distinct(id_, label.text)))
        return (trusted | near, Evidence.ID) if trusted else (numbered | near, Evidence.HINT)

    def _near(self, name: str) -> set[int]:
        """Return the students whose names differ from this one only by umlauts or missing words."""
        whole = _fold_umlauts(joined_words(name))
        shorter = _look_up(self._by_near_name, (whole, *_partial_names(words_of(name))))
        return shorter | self._by_part.get(whole, set())

    def _ids_within(self, text: str) -> list[str]:
        """Return the roster's ids that whole words of a text spell, except those within another."""
        words, ids, covered = words_of(text), [], 0
        for start in range(len(words)):
            for end in range(len(words), max(start, covered), -1):
                if (id_ := plain_id("".join(words[start:end]))) in self._by_id:
                    ids.append(id_)
                    covered = end
                    break
        return ids


def _is_distinct(id_: str, text: str) -> bool:
    """Whether an id is unlikely to be in a text by chance, as `ada` is in `Ada Smith`."""
    if id_.isdigit():
        return len(id_) >= _SHORTEST_NUMBER
    starts_a_longer_name = re.search(rf"{re.escape(id_)}[- ][^\W\d_]+\b", text, re.IGNORECASE)
    return not (id_.isalpha() and starts_a_longer_name)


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

"""A class's students, and the plain forms of their names and ids."""

import re
import unicodedata
from dataclasses import dataclass, field

# Letters that NFKD does not split into a plain letter and an accent, and apostrophes.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'\u2019\u02bc", "")
)
_ACCENT = re.compile("[\u0300-\u036f]")
# Matches the start of Moodle's "Participant 123", in each language that rosters are read in.
_PARTICIPANT = re.compile(r"^(?:participant|teilnehmer)\D*(?=\d+$)")
_LONGEST_NAME = 50


@dataclass(frozen=True, slots=True)
class Student:
    name: str
    id: str
    solution: str
    """The name of the student's solution to every problem, without its suffix."""
    aliases: tuple[str, ...] = ()
    """The student's other ids, such as an email address or a login."""
    group: str = field(default="", compare=False)
    """The student's group in the assignment being imported. `roster.csv` does not keep it."""
    participant: str = field(default="", compare=False)
    """The student's number in the Moodle assignment being imported, or ""."""

    @property
    def has_name(self) -> bool:
        """False if the roster gives only an id, which then stands in for the name."""
        return self.name != self.id

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.id, *self.aliases)))


def words_of(name: str) -> list[str]:
    """Split a name into words, in lower case and without accents."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_PLAIN)
    letters = (char if unicodedata.category(char)[0] in "LMN" else " " for char in bare)
    return unicodedata.normalize("NFC", "".join(letters)).split()


def joined_words(name: str) -> str:
    return "".join(words_of(name))


def solution_name(*texts: str) -> str:
    """Make a name that is safe in paths and shells: `Lovelace, Ada` gives `ada_lovelace`."""
    names = (" ".join(text.split(",")[::-1]) if text.count(",") == 1 else text for text in texts)
    return "_".join(filter(None, ("_".join(words_of(name))[:_LONGEST_NAME] for name in names)))


def is_participant(id_: str) -> bool:
    """Whether an id is a Moodle participant number, which changes with each assignment."""
    return bool(_PARTICIPANT.match(joined_words(id_)))


def plain_id(id_: str) -> str:
    """Normalize an id for lookup. Leading zeros are removed, since spreadsheets drop them."""
    return _PARTICIPANT.sub("participant", joined_words(id_)).lstrip("0")

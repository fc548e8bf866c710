"""What a constraint is about: `n`, `each element of x and y`, `the length of s`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from judge.importers.topcoder.claims import Claim, Part, Trait
from judge.model.types import INTEGERS, Scalar, Type

_AND = r"(?:,? and | ?, ?)(?:of |in )?"
_EACH = r"(?:(?:each|every|all(?: of)?(?: the)?|the|any) )?"
_SUBJECT = re.compile(
    r"(?:(?:the )?(?P<length>lengths?|size|number of (?:elements|characters)) (?:of|in) "
    rf"|{_EACH}(?P<chars>characters?|letters?) (?:of|in) )?"
    rf"(?:{_EACH}(?P<each>elements?|strings?|entry|items?|(?P<numbers>numbers?|integers?|values?))"
    r" (?:of|in) )?"
    rf"(?:(?:both|each of|all of) )?(?P<names>[a-z_]\w*(?:{_AND}[a-z_]\w*)*)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Subject:
    parts: tuple[Part, ...]
    trait: Trait
    """VALUE for the parts themselves, LENGTH for their lengths, CHARS for their characters."""


@dataclass(frozen=True, slots=True)
class Scope:
    """The parameters that a statement's sentences can speak of."""

    types: Mapping[str, Type]

    def subject(self, text: str) -> Subject | None:
        if not (found := _SUBJECT.fullmatch(text)):
            return None
        names = re.split(_AND, found["names"])
        # Only a sentence's first word can owe its capital to its place.
        lowered = names[0][0].lower() + names[0][1:]
        if found.start("names") == 0 and names[0] not in self.types and lowered[1:]:
            names[0] = lowered if lowered in self.types else names[0]
        parts = tuple(Part(name, 1 if found["each"] else 0) for name in names)
        # The numbers in an array of strings are written inside its elements.
        if found["numbers"] and any(map(self.is_string, parts)):
            return None
        if "characters" in (found["length"] or "") and not all(map(self.is_string, parts)):
            return None
        trait = Trait.LENGTH if found["length"] else Trait.CHARS if found["chars"] else Trait.VALUE
        return Subject(parts, trait)

    def type_of(self, part: Part) -> Type | None:
        type_ = self.types.get(part.name)
        if type_ is None or not 0 <= part.depth <= type_.depth:
            return None
        return Type(type_.scalar, type_.depth - part.depth)

    def is_string(self, part: Part) -> bool:
        return self.type_of(part) == Type(Scalar.STRING)

    def has_length(self, part: Part) -> bool:
        type_ = self.type_of(part)
        return type_ is not None and (type_.depth > 0 or type_.scalar is Scalar.STRING)

    def allows(self, claim: Claim) -> bool:
        """Whether a claim makes sense for the type of what it speaks of."""
        part, type_ = claim.part, self.type_of(claim.part)
        if type_ is None:
            return part.name not in self.types and not part.depth and claim.trait is Trait.VALUE
        match claim.trait:
            case Trait.VALUE:
                return not type_.depth and type_.scalar in (*INTEGERS, Scalar.DOUBLE)
            case Trait.CHARS:
                return type_.scalar in (Scalar.STRING, Scalar.CHAR)
            case Trait.ONE_OF:
                return not type_.depth
            case Trait.RECTANGULAR:
                return self.has_length(Part(part.name, part.depth + 1))
            case _:
                return self.has_length(part)

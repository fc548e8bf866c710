"""Parse the subject of a constraint, such as `each element of x`, and the bounds put on it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from judge.importers.constraints.bounds import evaluate
from judge.importers.constraints.claims import Claim, Operand, Span, Trait, length_variable
from judge.model.types import CHAR, DOUBLE, INTEGERS, STRING, Type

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
_INDEXED = re.compile(
    r"(?:(?:[Aa]ll|[Ee]ach|[Bb]oth) (?:the )?"
    r"(?:(?:values?|integers?|strings?|elements?|pairs) (?P<of>of |in )?)?)?"
    r"(?P<name>[A-Za-z_]\w*)(?P<indices>(?:\[\w\])*)(?P<length>\.length(?:\(\))?|\.size\(\))?"
)

ENDS = r"(?:,? \(?(?:both )?(?P<ends>in|ex)clusive(?:ly)?\)?,?)?"
_NOUN = re.compile(r"^(?:an? )?(?:integer|number|value|int|long|double|real number)s? (?!of )")
_BETWEEN = re.compile(
    r"(?P<strictly>strictly )?(?:between|from|in the range(?: of| from)?) (?P<low>.+?)"
    rf"(?:,? \(?(?P<low_end>in|ex)clusive\)?,?)? (?:and|to) (?P<high>.+?){ENDS}"
)
_SMALLER, _GREATER = "(?:less|fewer|smaller) than", "(?:more|greater|larger) than"
_RELATIONS = {
    "==": "exactly|equal to|the same as",
    "<=": f"at most|up to|not? {_GREATER}|{_SMALLER} or equal to",
    ">=": f"at least|not? {_SMALLER}|{_GREATER} or equal to",
    "<": f"(?:strictly )?{_SMALLER}",
    ">": f"(?:strictly )?{_GREATER}",
}
_LENGTH = re.compile(
    r"(?:the )?(?:number of (?:elements|(characters))|length|size) (?:of|in) (\w+)"
    r"|\|(\w+)\||\b(\w+)\.(?:length|size)(?:\(\))?|\blen(?:gth)?\((\w+)\)"
)


@dataclass(frozen=True, slots=True)
class Subject:
    """What a clause is about: some parameters or their elements, and which trait of them."""

    parts: tuple[Operand, ...]
    trait: Trait
    """What the clause restricts about `parts`: their VALUE, their LENGTH or their CHARS."""
    is_indexed: bool = False
    """Whether the subject is written like `a[i]`, rather than like `the elements of a`."""


@dataclass(frozen=True, slots=True)
class Scope:
    """The parameters, with their types, that a statement's constraints can refer to."""

    types: Mapping[str, Type]
    columns: Mapping[Operand, tuple[str, ...]] = field(default_factory=dict)
    """The names given to a 2D array's columns: `u` and `v` for `edges[i] = [u, v]`."""

    def subject(self, text: str) -> Subject | None:
        if not (match := _SUBJECT.fullmatch(text)):
            listed = [self._indexed(name) for name in re.split(_AND, text)]
            subjects = list(filter(None, listed))
            if len(subjects) < len(listed) or len({subject.trait for subject in subjects}) > 1:
                return None
            return replace(subjects[0], parts=tuple(subject.parts[0] for subject in subjects))
        names = re.split(_AND, match["names"])
        # A parameter's name may be capitalised because it starts the sentence.
        lowered = names[0][0].lower() + names[0][1:]
        if match.start("names") == 0 and names[0] not in self.types and len(lowered) > 1:
            names[0] = lowered if lowered in self.types else names[0]
        parts = tuple(Operand(name, 1 if match["each"] else 0) for name in names)
        # The numbers in an array of strings or of rows are inside its elements.
        if match["numbers"] and any(map(self.has_length, parts)):
            return None
        if "characters" in (match["length"] or "") and not all(map(self.is_string, parts)):
            return None
        trait = Trait.LENGTH if match["length"] else Trait.CHARS if match["chars"] else Trait.VALUE
        return Subject(parts, trait)

    def _indexed(self, text: str) -> Subject | None:
        """Parse a subject like `grid[i][j]` or `words[i].length`, where `i` means any index."""
        if not (match := _INDEXED.fullmatch(text)):
            return None
        indices = match["indices"][1::3]
        # By convention, `grid[0].length` stands for the length of every row.
        free = set("ijkrc0" if match["length"] else "ijkrc") - self.types.keys()
        if len(free.intersection(indices)) != len(indices):
            return None
        part = Operand(match["name"], len(indices))
        if match["of"] and (type_ := self.type_of(part)) and type_.is_array:
            inner = Operand(part.name, part.depth + 1)
            return None if match["length"] else Subject((inner,), Trait.VALUE)
        outer = Operand(part.name, part.depth - 1)
        if match["length"]:
            return Subject((part,), Trait.LENGTH, True)
        if self.is_string(outer):
            return Subject((outer,), Trait.CHARS, True)
        return Subject((part,), Trait.VALUE, True)

    def type_of(self, part: Operand) -> Type | None:
        type_ = self.types.get(part.name)
        for _ in range(part.depth):
            type_ = type_.item if type_ and type_.is_array else None
        return type_ if part.depth >= 0 else None

    def is_string(self, part: Operand) -> bool:
        return self.type_of(part) == STRING

    def has_length(self, part: Operand) -> bool:
        type_ = self.type_of(part)
        return type_ is not None and (type_.is_array or type_.innermost == STRING)

    def allows(self, claim: Claim) -> bool:
        """Whether a claim makes sense for the type of its operand."""
        part, type_ = claim.part, self.type_of(claim.part)
        if type_ is None:
            return part.name not in self.types and not part.depth and claim.trait is Trait.VALUE
        match claim.trait:
            case Trait.VALUE:
                return type_ in (*INTEGERS, DOUBLE)
            case Trait.CHARS:
                return type_.innermost in (STRING, CHAR)
            case Trait.ONE_OF:
                return not type_.is_array
            case Trait.RECTANGULAR:
                return self.has_length(Operand(part.name, part.depth + 1))
            case _:
                return self.has_length(part)


def read_span(text: str, scope: Scope) -> Span | None:
    spans = (checked(span, scope) for span in _candidate_spans(_NOUN.sub("", text)))
    return next(filter(None, spans), None)


def checked(span: Span, scope: Scope) -> Span | None:
    """Rewrite lengths in a span's bounds as variables; None if a bound is not arithmetic."""

    def variable(match: re.Match[str]) -> str:
        part = Operand(match[match.lastindex or 0])
        is_length = scope.is_string(part) if match[1] else scope.has_length(part)
        return length_variable(part.name) if is_length else f"count_in_{part.name}"

    low, high = _LENGTH.sub(variable, span.low), _LENGTH.sub(variable, span.high)
    is_arithmetic = all(evaluate(bound, {}) for bound in (low, high) if bound)
    return replace(span, low=low, high=high) if is_arithmetic else None


def _candidate_spans(text: str) -> Iterator[Span]:
    if match := _BETWEEN.fullmatch(text):
        is_open = match["ends"] == "ex" or bool(match["strictly"])
        low_is_open = match["low_end"] == "ex" if match["low_end"] else is_open
        yield Span(match["low"], match["high"], low_is_open, is_open)
    for relation, words in _RELATIONS.items():
        if match := re.fullmatch(rf"(?:{words}) (.+)", text):
            low, high = ("" if "<" in relation else match[1]), ("" if ">" in relation else match[1])
            yield Span(low, high, relation == ">", relation == "<")
    if match := re.fullmatch(r"(?:a )?(positive|non-?negative)(?: integers?)?", text):
        yield Span("0", "", low_is_open=match[1] == "positive")
    # A longer word on its own, such as `even` or `prime`, is no variable.
    elif re.match(r"[0-9(]|[A-Za-z]\b|the |(?:one|two|three|four|five|six)$", text):
        yield Span(text, text)

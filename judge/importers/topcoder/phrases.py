"""The grammar of constraints: a sentence becomes claims about parameters."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from judge.importers.topcoder.alphabets import read_alphabet
from judge.importers.topcoder.bounds import evaluate
from judge.importers.topcoder.claims import Claim, Part, Span, Trait, length_variable
from judge.model.types import INTEGERS, Scalar, Type, Value


@dataclass(frozen=True, slots=True)
class _Subject:
    parts: tuple[Part, ...]
    trait: Trait = Trait.VALUE
    """VALUE for the parts themselves, LENGTH for their lengths, CHARS for their characters."""


_AND = r"(?:,? and | ?, ?)"
_NAMES = (
    rf"(?:(?i:both|each of|all of) )?(?P<names>[A-Za-z_]\w*(?:{_AND}(?:of |in )?[A-Za-z_]\w*)*)"
)
_EACH = r"(?i:each|every|all(?: of)?(?: the)?|the|any)"
_ITEMS = r"(?i:elements?|numbers?|integers?|values?|strings?|entry|entries|items?)"
_ELEMENTS = rf"(?:{_EACH} )?{_ITEMS} (?:of|in) "
_SUBJECT = re.compile(
    rf"(?:(?P<length>(?i:(?:the )?(?:lengths?|size|number of (?:elements|characters))) (?:of|in) )"
    rf"|(?P<chars>(?:{_EACH} )?(?i:characters?|letters?) (?:of|in) ))?(?P<each>{_ELEMENTS})?{_NAMES}"
)
_VERB = re.compile(
    r" (?:(?:will|must|should|shall) )?(?:(?:each|both|all|always) )?(?P<only>only )?"
    r"(?P<verb>be (?:composed|comprised|made up) (?:only |entirely )?of|consists? (?:only |entirely )?of"
    r"|contains?|has|have|be|is|are)(?: (?:each|both|all))? "
)
_UNIT = r"(?:elements?|characters?|integers?|numbers?|[Ss]trings?|values?|items?)"
_NUMBER = r"(?:(?:an? )?(?:integer|number|value|int|long|double|real number)s? )?"
_ENDS = r"(?:,? \(?(?:both )?(?P<ends>inclusive|exclusive)(?:ly)?\)?,?)?"
_BETWEEN = (
    r"(?:between|from|in the range(?: of| from)?) (?P<low>.+?)(?:,? \(?(?P<low_end>in|ex)clusive\)?,?)?"
    rf" (?:and|to) (?P<high>.+?){_ENDS}"
)
_LIMITS = {
    r"exactly|equal to|the same as": "==",
    r"at most|(?:no|not) (?:more|greater|larger) than|(?:less|smaller) than or equal to|up to": "<=",
    r"at least|(?:no|not) (?:less|fewer|smaller) than|(?:greater|larger) than or equal to": ">=",
    r"(?:strictly )?(?:less|fewer|smaller) than": "<",
    r"(?:strictly )?(?:greater|more|larger) than": ">",
}
_DISTINCT = r"(?:pairwise )?(?:distinct|different|unique)"
_REPEATS = r"(?:any )?(?:duplicates?|repeated|repeats|equal|identical)(?: \w+s)?"
_SAME_LENGTH = (
    r"(?:of )?(?:the same|equal|an equal) (?:number of (?:elements|characters)|length|size)"
)


class Grammar:
    """Reads sentences about the parameters that have the given types."""

    def __init__(self, types: Mapping[str, Type]) -> None:
        self._types = types

    def read(self, sentence: str) -> list[Claim] | None:
        """Return all that a sentence claims, or None unless every word of it is understood."""
        if claims := self._formula(sentence) or self._negation(sentence):
            return claims
        for verb in _VERB.finditer(sentence):
            if subject := self._subject(sentence[: verb.start()]):
                claims = self._predicate(
                    subject, verb, sentence[verb.end() :].removesuffix(" each")
                )
                return claims if claims and all(map(self._fits, claims)) else None
        return None

    def next_clause(self, first: str, rest: str) -> str | None:
        """Make a sentence of what follows the clause `first`, or None if that is no clause."""
        verb = _VERB.search(first)
        subject = first[: verb.start()] if verb else ""
        if _VERB.match(f" {rest}") or rest.startswith("will "):
            return f"{subject} {rest}"
        if found := re.match(
            r"(?:each|all)(?: of (?:which|them))?(?: (element|character)s?)?", rest
        ):
            tail = rest[found.end() :]
            tail = re.sub(r"^ (?:having|containing|with)\b", " has", tail)
            tail = re.sub(r"^ (?=between\b)", " is ", tail)
            if _VERB.match(tail) and (parts := self._subject(subject)):
                unit = found[1] or ("character" if self._is_string(parts.parts[0]) else "element")
                return f"each {unit} of {subject}{tail}"
        return rest if _VERB.search(rest) or " will " in rest else None

    def _subject(self, text: str) -> _Subject | None:
        if not (found := _SUBJECT.fullmatch(text)):
            return None
        written = re.split(rf"{_AND}(?:of |in )?", found["names"])
        # Only a sentence's first word can owe its capital to its place.
        lowered = written[0][0].lower() + written[0][1:]
        if found.start("names") == 0 and written[0] not in self._types and lowered[1:]:
            written[0] = lowered if lowered in self._types else written[0]
        parts = tuple(Part(name, 1 if found["each"] else 0) for name in written)
        trait = Trait.LENGTH if found["length"] else Trait.CHARS if found["chars"] else Trait.VALUE
        return _Subject(parts, trait)

    def _formula(self, sentence: str) -> list[Claim] | None:
        """Read `1 <= n <= 50`."""
        found = re.fullmatch(r"([^<]+?) ?<(=?) ?([^<]+?) ?<(=?) ?([^<]+)", sentence)
        if not found or not (subject := self._subject(found[3])):
            return None
        span = Span(self._bound(found[1]), self._bound(found[5]), not found[2], not found[4])
        claims = [Claim(part, subject.trait, span) for part in subject.parts]
        return claims if _is_arithmetic(span) and all(map(self._fits, claims)) else None

    def _negation(self, sentence: str) -> list[Claim] | None:
        """Read the ways of saying that nothing repeats."""
        for pattern in (
            rf"No two (?P<unit>\w+) (?:of|in) (\w+) (?:will be|are) (?:the same|equal|identical)",
            rf"There (?:will be|are) no {_REPEATS}(?P<unit>) in (\w+)",
            rf"(?P<unit>)(\w+) (?:will not (?:contain|have)|(?:will )?(?:contains?|have|has) no) {_REPEATS}",
        ):
            if found := re.fullmatch(pattern, sentence):
                claim = Claim(Part(found[2]), Trait.DISTINCT)
                of_characters = "character" in sentence or "letter" in sentence
                if self._fits(claim) and of_characters != bool(self._types[found[2]].depth):
                    return [claim]
        return None

    def _predicate(self, subject: _Subject, verb: re.Match[str], text: str) -> list[Claim] | None:
        is_copula = verb["verb"] in ("be", "is", "are")
        parts = subject.parts
        if subject.trait is Trait.LENGTH:
            span = self._span(text) if is_copula else None
            if is_copula and text in ("the same", "equal"):
                return self._same_length(parts, None)
            return [Claim(part, Trait.LENGTH, span) for part in parts] if span else None
        if is_copula and re.fullmatch(_DISTINCT, text):
            if subject.trait is Trait.CHARS and not self._is_string(parts[0]):
                return None
            depth = parts[0].depth - (subject.trait is Trait.VALUE)
            # Of several arrays, this could speak of each or of all together.
            return [Claim(Part(parts[0].name, depth), Trait.DISTINCT)] if not parts[1:] else None
        if subject.trait is Trait.CHARS:
            return _alphabet(parts, text) if is_copula else None
        if found := re.fullmatch(
            rf"(?:exactly )?{_SAME_LENGTH}(?: as (?:does |there are (?:elements )?in )?"
            r"(?:the number of \w+ (?:of|in) )?(\w+)(?: does)?)?",
            text,
        ):
            return self._same_length(parts, found[1])
        if is_copula:
            return self._being(parts, text)
        if re.fullmatch(rf"(?:only )?{_DISTINCT} {_UNIT}", text):
            return [Claim(part, Trait.DISTINCT) for part in parts]
        if found := re.fullmatch(r"(?:a )?(length|size|value) (?:of )?(.+)", text):
            trait = Trait.VALUE if found[1] == "value" else Trait.LENGTH
            span = self._span(found[2])
            return [Claim(part, trait, span) for part in parts] if span else None
        is_complete = verb["only"] or verb["verb"].endswith("of") or re.search(r"\bonly\b", text)
        return self._counted(parts, text) or (_alphabet(parts, text) if is_complete else None)

    def _being(self, parts: tuple[Part, ...], text: str) -> list[Claim] | None:
        if re.fullmatch(
            r"(?:sorted )?in (strictly )?(?:ascending|increasing|non-?de(?:creas|scend)ing) order",
            text,
        ):
            traits = [Trait.SORTED, Trait.DISTINCT] if "strictly" in text else [Trait.SORTED]
            return [Claim(Part(part.name), trait) for part in parts for trait in traits]
        if (sized := re.sub(r" (?:long|in length)\b", "", text)) != text:
            return self._counted(parts, sized)
        type_ = self._type(parts[0])
        if type_ == Type(Scalar.CHAR):
            return _alphabet(parts, text)
        if (options := _options(text, type_)) and len(set(map(self._type, parts))) == 1:
            return [Claim(part, Trait.ONE_OF, options) for part in parts]
        span = self._span(text)
        return [Claim(part, Trait.VALUE, span) for part in parts] if span else None

    def _counted(self, parts: tuple[Part, ...], text: str) -> list[Claim] | None:
        """Read `between 1 and 50 elements`, or `exactly 3 digits`."""
        ends = re.search(rf"{_ENDS}$", text)
        tail = ends[0] if ends else ""
        body = text.removesuffix(tail)
        for space in reversed(list(re.finditer(" ", body))):
            unit = body[space.end() :]
            is_plain = re.fullmatch(rf"({_DISTINCT} )?{_UNIT}", unit)
            # `at least one letter` counts some of the characters, and says nothing of the rest.
            counts_all = is_plain or not re.match("at |no ", body)
            chars = [] if is_plain else _alphabet(parts, unit)
            if (
                chars is None
                or not counts_all
                or not (span := self._span(body[: space.start()] + tail))
            ):
                continue
            if (bool(chars) or "character" in unit) != all(map(self._is_string, parts)):
                return None
            if chars and not re.match(r"(?:lower|upper|letters|digits|characters)", unit):
                return None
            traits = [Trait.DISTINCT] if is_plain and is_plain[1] else []
            return [
                *(Claim(part, Trait.LENGTH, span) for part in parts),
                *(Claim(part, trait) for part in parts for trait in traits),
                *chars,
            ]
        return None

    def _same_length(self, parts: tuple[Part, ...], other: str | None) -> list[Claim] | None:
        if other is None and parts[0].depth:
            return None if parts[1:] else [Claim(Part(parts[0].name), Trait.RECTANGULAR)]
        if other is None:
            other, parts = parts[0].name, parts[1:]
        if other not in self._types:
            return None
        span = Span(length_variable(other), length_variable(other))
        return [Claim(part, Trait.LENGTH, span) for part in parts]

    def _span(self, text: str) -> Span | None:
        return next(filter(_is_arithmetic, self._readings(re.sub(f"^{_NUMBER}", "", text))), None)

    def _readings(self, text: str) -> Iterator[Span]:
        if found := re.fullmatch(rf"(?P<strictly>strictly )?{_BETWEEN}", text):
            is_open = found["ends"] == "exclusive" or bool(found["strictly"])
            low_is_open = found["low_end"] == "ex" if found["low_end"] else is_open
            yield Span(self._bound(found["low"]), self._bound(found["high"]), low_is_open, is_open)
        for words, relation in _LIMITS.items():
            if found := re.fullmatch(rf"(?:{words}) (.+)", text):
                bound = self._bound(found[1])
                low, high = ("" if "<" in relation else bound), ("" if ">" in relation else bound)
                yield Span(low, high, relation == ">", relation == "<")
        if found := re.fullmatch(r"(?:a )?(positive|non-?negative)(?: integers?)?", text):
            yield Span("0", "", low_is_open=found[1] == "positive")
        elif re.match(r"[0-9(]|[A-Za-z]\b|the |(?:one|two|three|four|five|six)$", text):
            yield Span(self._bound(text), self._bound(text))

    def _bound(self, text: str) -> str:
        return re.sub(
            r"(?:the )?(?:number of (?:elements|characters)|length|size) (?:of|in) (\w+)"
            r"|\|(\w+)\||\b(\w+)\.(?:length|size)(?:\(\))?|\blen(?:gth)?\((\w+)\)",
            lambda found: length_variable(found[found.lastindex or 0]),
            text,
        )

    def _type(self, part: Part) -> Type | None:
        type_ = self._types.get(part.name)
        if type_ is None or not 0 <= part.depth <= type_.depth:
            return None
        return Type(type_.scalar, type_.depth - part.depth)

    def _is_string(self, part: Part) -> bool:
        return self._type(part) == Type(Scalar.STRING)

    def _fits(self, claim: Claim) -> bool:
        """Whether a claim makes sense for the type of what it speaks of."""
        type_ = self._type(claim.part)
        if type_ is None:
            is_variable = claim.part.name not in self._types and not claim.part.depth
            return is_variable and claim.trait is Trait.VALUE
        match claim.trait:
            case Trait.VALUE:
                return not type_.depth and type_.scalar in (*INTEGERS, Scalar.DOUBLE)
            case Trait.CHARS:
                return type_.scalar in (Scalar.STRING, Scalar.CHAR)
            case Trait.ONE_OF:
                return not type_.depth
            case Trait.RECTANGULAR:
                return type_.depth + (type_.scalar is Scalar.STRING) > 1
            case _:
                return bool(type_.depth) or type_.scalar is Scalar.STRING


def _is_arithmetic(span: Span) -> bool:
    return all(evaluate(bound, {}) for bound in (span.low, span.high) if bound)


def _alphabet(parts: tuple[Part, ...], text: str) -> list[Claim] | None:
    chars = read_alphabet(text)
    return [Claim(part, Trait.CHARS, chars) for part in parts] if chars else None


def _options(text: str, type_: Type | None) -> tuple[Value, ...]:
    """Read `either 0 or 1`, or `one of "up", "down"`."""
    item = r'"[^"\\]*"' if type_ == Type(Scalar.STRING) else r"-?[0-9]{1,18}"
    found = re.fullmatch(
        rf"(?:either |one of(?: the following(?: \w+)?)?:? |equal to )*\{{?"
        rf"({item}(?:(?:,? or |,? and |, ){item})+)\}}?",
        text,
    )
    if not found or type_ is None or type_.scalar not in (*INTEGERS, Scalar.STRING):
        return ()
    words = dict.fromkeys(re.findall(item, found[1]))
    return tuple(word[1:-1] if type_.scalar is Scalar.STRING else int(word) for word in words)

"""The grammar of constraints: parse one clause, a formula or English, into claims."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from judge.importers.constraints.alphabets import read_alphabet
from judge.importers.constraints.claims import Claim, Detail, Operand, Span, Trait, length_variable
from judge.importers.constraints.subjects import ENDS, Scope, Subject, checked, read_span
from judge.model.types import CHAR, INTEGERS, STRING, Type, Value

_RELATION = re.compile(r" ?([<>=]=?) ?")
_COMMA = re.compile(r", ?(?=[A-Za-z])")
VERB = re.compile(
    r" (?:(?:will|must|should|shall) )?(?:(?:each|both|all|always) )?(?P<only>only )?"
    r"(?:(?P<of>(?:be (?:composed|comprised|made up)|consists?) (?:only |entirely )?of)"
    r"|contains?|has|have|(?P<copula>be|is|are))(?: (?:each|both|all))? "
)
_UNIT = r"(?:elements?|characters?|integers?|numbers?|[Ss]trings?|values?|items?)"
_DISTINCT = r"(?:pairwise )?(?:distinct|different|unique)"
_REPEATS = r"(?:any )?(?:duplicates?|repeated|repeats)(?: (?P<unit>\w+s))?"
_NO_REPEATS = (
    r"No two (?P<unit>\w+) (?:of|in) (?P<name>\w+) (?:will be|are) (?:the same|equal|identical)",
    rf"There (?:will be|are) no {_REPEATS} in (?P<name>\w+)",
    rf"(?P<name>\w+) (?:will not (?:contain|have)|(?:will )?(?:contains?|have|has) no) {_REPEATS}",
)
_SAME_LENGTH = re.compile(
    r"(?:exactly )?(?:of )?(?:(?:the )?same|(?:an )?equal) "
    r"(?:number of (?:elements|characters)|length|size)"
    r"(?: as (?:does |there are (?:elements )?in |the number of elements (?:of|in) )?(\w+))?"
)
_ASCENDING = re.compile(
    r"(?:sorted )?(?:in (?:an? )?)?(strictly )?"
    r"(?:ascending|increasing|non-?de(?:creas|scend)ing)(?: order)?"
)

_Parts = tuple[Operand, ...]
_Claims = list[Claim] | None


def read_formula(clause: str, scope: Scope) -> list[Claim] | None:
    """Parse a chain of comparisons such as `1 <= k <= n`; return None if it is not one.

    If the chain says more than the claims can, their spans have `has_gaps` set.
    """
    pieces = _RELATION.split(clause)
    terms, relations = pieces[::2], pieces[1::2]
    if not relations or not all(_subjects(term, scope) or _is_bound(term, scope) for term in terms):
        return None
    match "".join({relation[0] for relation in relations}):
        case "=":
            return _equation(terms, scope)
        case "<":
            return list(_ascending(terms, relations, scope))
        case ">":
            return list(_ascending(terms[::-1], relations[::-1], scope))
    return None


def _equation(terms: Sequence[str], scope: Scope) -> list[Claim] | None:
    """Parse `a == b == c` into claims that each term equals the most number-like one."""
    bounds = [term for term in terms if _is_bound(term, scope)]
    if not bounds:
        return None
    anchor = min(bounds, key=lambda term: (bool(_subjects(term, scope)), not term.isidentifier()))
    others = [_subjects(term, scope) for term in terms if term != anchor]
    if not all(others) or not (span := checked(Span(anchor, anchor), scope)):
        return None
    return [claim for subjects in others for claim in _claims(subjects, span)]


def _ascending(terms: Sequence[str], relations: Sequence[str], scope: Scope) -> Iterator[Claim]:
    """Yield claims for `a <= b <= c`, bounding each term by the nearest arithmetic terms."""
    bounds = [index for index, term in enumerate(terms) if _is_bound(term, scope)]
    places = range(1, len(terms) - 1) or range(2)
    has_gaps = not all(_subjects(term, scope) for term in terms[1:-1])
    for place in places:
        below = max((index for index in bounds if index < place), default=place)
        above = min((index for index in bounds if index > place), default=place)
        span = Span(
            terms[below] if below < place else "",
            terms[above] if above > place else "",
            low_is_open="<" in relations[below:place],
            high_is_open="<" in relations[place:above],
            has_gaps=has_gaps or above - below != min(2, len(relations)),
        )
        if below < above and (known := checked(span, scope)):
            yield from _claims(_subjects(terms[place], scope), known)
    yield from _rows(terms, relations, scope)


def _rows(terms: Sequence[str], relations: Sequence[str], scope: Scope) -> Iterator[Claim]:
    """If a chain bounds every named column of a 2D array, claim the bounds for all its items."""
    inner = {name for term in terms[1:-1] for name in _COMMA.split(term)}
    ends = Span(terms[0], terms[-1], relations[0] == "<", relations[-1] == "<")
    if span := checked(ends, scope):
        for part, columns in scope.columns.items():
            if inner.issuperset(columns):
                yield Claim(part, Trait.VALUE, replace(span, has_gaps=len(terms) > 3))


def _subjects(term: str, scope: Scope) -> list[Subject]:
    """Parse a list of subjects such as `n, a.length, a[i]`. Return [] if any is not valid."""
    names = _COMMA.split(term)
    subjects = list(filter(None, map(scope.subject, names)))
    has_chars = any(subject.trait is Trait.CHARS for subject in subjects)
    return subjects if len(subjects) == len(names) and not has_chars else []


def _is_bound(term: str, scope: Scope) -> bool:
    return bool(term and checked(Span(term), scope))


def _claims(subjects: Iterable[Subject], span: Span) -> Iterator[Claim]:
    return (Claim(part, subject.trait, span) for subject in subjects for part in subject.parts)


@dataclass(frozen=True, slots=True)
class Grammar:
    """Parses clauses about the parameters in `scope` into claims."""

    scope: Scope

    def read(self, clause: str) -> _Claims:
        """Return a clause's claims, or None unless every word of it is understood."""
        claims = (
            read_formula(clause, self.scope) or self._no_repeats(clause) or self._sentence(clause)
        )
        return claims if claims and all(map(self.scope.allows, claims)) else None

    def _no_repeats(self, clause: str) -> _Claims:
        for pattern in _NO_REPEATS:
            if match := re.fullmatch(pattern, clause):
                part = Operand(match["name"])
                units = self._units(part)
                return [Claim(part, Trait.DISTINCT)] if match["unit"] in (None, *units) else None
        return None

    def _units(self, part: Operand) -> tuple[str, ...]:
        """Return the plural nouns that a statement may use for the items of `part`."""
        if self.scope.is_string(part):
            return "characters", "letters"
        if self.scope.is_string(Operand(part.name, part.depth + 1)):
            return "elements", "strings", "values", "items"
        return "elements", "integers", "numbers", "values", "items"

    def _sentence(self, clause: str) -> _Claims:
        for verb in VERB.finditer(clause):
            if subject := self.scope.subject(clause[: verb.start()]):
                text = clause[verb.end() :].removesuffix(" each")
                if verb["copula"]:
                    return self._after_is(subject, text)
                is_all = bool(verb["only"] or verb["of"] or re.search(r"\bonly\b", text))
                if subject.trait is Trait.CHARS:
                    is_known = "ASCII" in text or (is_all and subject.is_indexed)
                    return _alphabet(subject.parts, text) if is_known else None
                is_plain = subject.trait is Trait.VALUE
                return self._after_has(subject.parts, text, is_all) if is_plain else None
        return None

    def _after_is(self, subject: Subject, text: str) -> _Claims:
        parts = subject.parts
        if subject.trait is Trait.LENGTH:
            if text in ("the same", "equal"):
                return self._same_length(parts, None)
            return _claim_each(parts, Trait.LENGTH, read_span(text, self.scope))
        if re.fullmatch(_DISTINCT, text):
            whole = parts[0] if subject.trait is Trait.CHARS else _outer(parts[0])
            # For several arrays or a grid, "distinct" may mean across all of them: no claim fits.
            is_grid = subject.is_indexed and parts[0].depth > 1
            lacks_chars = subject.trait is Trait.CHARS and not self.scope.is_string(whole)
            if len(parts) > 1 or is_grid or lacks_chars:
                return None
            return [Claim(whole, Trait.DISTINCT)]
        if subject.trait is Trait.CHARS:
            return _alphabet(parts, text)
        if match := _SAME_LENGTH.fullmatch(text):
            return self._same_length(parts, match[1])
        if match := _ASCENDING.fullmatch(text):
            traits = [Trait.SORTED, Trait.DISTINCT] if match[1] else [Trait.SORTED]
            are_items = parts[0].depth and not subject.is_indexed
            wholes = map(_outer, parts) if are_items else parts
            return [Claim(whole, trait) for whole in wholes for trait in traits]
        if (sized := re.sub(r" (?:long|in length)\b(?=,|$| inclusive)", "", text)) != text:
            return self._counted(parts, sized)
        return self._values(parts, text)

    def _values(self, parts: _Parts, text: str) -> _Claims:
        types = set(map(self.scope.type_of, parts))
        if types == {CHAR}:
            return _alphabet(parts, text)
        if len(types) == 1 and (options := _options(text, types.pop())):
            return _claim_each(parts, Trait.ONE_OF, options)
        if match := re.fullmatch(r"(?:either )?(-?[0-9]+),? or (?:(?:it )?will be )?(.+)", text):
            if (span := read_span(match[2], self.scope)) and span.low and span.high:
                hull = Span(f"min({match[1]}, {span.low})", f"max({match[1]}, {span.high})")
                return _claim_each(parts, Trait.VALUE, replace(hull, has_gaps=True))
            return None
        return _claim_each(parts, Trait.VALUE, read_span(text, self.scope))

    def _after_has(self, parts: _Parts, text: str, is_all: bool) -> _Claims:
        """Parse the `text` after "has" or "contains". `is_all` means the clause says "only"."""
        if match := _SAME_LENGTH.fullmatch(text):
            return self._same_length(parts, match[1])
        if match := re.fullmatch(rf"(?:only )?{_DISTINCT} (\w+)", text):
            is_of_items = all(match[1] in self._units(part) for part in parts)
            return [Claim(part, Trait.DISTINCT) for part in parts] if is_of_items else None
        if match := re.fullmatch(r"(?:a )?(length|size|value) (?:of )?(.+)", text):
            trait = Trait.VALUE if match[1] == "value" else Trait.LENGTH
            return _claim_each(parts, trait, read_span(match[2], self.scope))
        return self._counted(parts, text) or (_alphabet(parts, text) if is_all else None)

    def _counted(self, parts: _Parts, text: str) -> _Claims:
        """Parse a length such as `between 1 and 50 elements, inclusive` or `exactly 3 digits`."""
        ends = re.search(rf"{ENDS}$", text)
        body, tail = (text[: ends.start()], ends[0]) if ends else (text, "")
        for space in reversed(list(re.finditer(" ", body))):
            count, unit = body[: space.start()], body[space.end() :]
            if (more := self._unit(parts, unit)) is None:
                continue
            span = read_span(count + tail, self.scope)
            # `at least two distinct values` counts some of them, and says nothing of the rest.
            if span and (not more or (span.low and span.high)):
                return [*(Claim(part, Trait.LENGTH, span) for part in parts), *more]
        return None

    def _unit(self, parts: _Parts, unit: str) -> _Claims:
        """Return the claims that a counted noun like `digits` implies; None if it does not fit."""
        if match := re.fullmatch(rf"({_DISTINCT} )?({_UNIT})", unit):
            plural = match[2].lower().removesuffix("s") + "s"
            if not all(plural in self._units(part) for part in parts):
                return None
            return [Claim(part, Trait.DISTINCT) for part in parts if match[1]]
        is_class = re.match(r"(?:lower|upper|letters|digits|characters)", unit)
        are_strings = all(map(self.scope.is_string, parts))
        return _alphabet(parts, unit) if is_class and are_strings else None

    def _same_length(self, parts: _Parts, other: str | None) -> _Claims:
        if other is None and parts[0].depth:
            return None if len(parts) > 1 else [Claim(_outer(parts[0]), Trait.RECTANGULAR)]
        if other is None:
            other, parts = parts[0].name, parts[1:]
        if not self.scope.has_length(Operand(other)):
            return None
        length = length_variable(other)
        return _claim_each(parts, Trait.LENGTH, Span(length, length))


def _outer(part: Operand) -> Operand:
    return Operand(part.name, part.depth - 1)


def _claim_each(parts: _Parts, trait: Trait, detail: Detail) -> _Claims:
    return [Claim(part, trait, detail) for part in parts] if detail else None


def _alphabet(parts: _Parts, text: str) -> _Claims:
    return _claim_each(parts, Trait.CHARS, read_alphabet(text))


def _options(text: str, type_: Type | None) -> tuple[Value, ...]:
    """Parse a list of allowed values, such as `either 0 or 1` or `one of "up", "down"`."""
    is_string = type_ == STRING
    item = r'"[^"\\]*"' if is_string else r"-?[0-9]{1,9}"
    match = re.fullmatch(
        r"(?:either |one of(?: the following(?: \w+)?)?:? |equal to )*"
        rf"\{{?({item}(?:(?:,? or |,? and |, ){item})+)\}}?",
        text,
    )
    if not match or not (is_string or (type_ and type_.innermost in INTEGERS)):
        return ()
    words = dict.fromkeys(re.findall(item, match[1]))
    return tuple(word[1:-1] if is_string else int(word) for word in words)

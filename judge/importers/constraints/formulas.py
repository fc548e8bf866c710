"""Constraints that are chains of comparisons, such as `1 <= k <= nums.length <= 100`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from judge.importers.constraints.claims import Claim, Span, Trait
from judge.importers.constraints.subjects import Scope, Subject, checked

_RELATION = re.compile(r" ?([<>=]=?) ?")
_COMMA = re.compile(r", ?(?=[A-Za-z])")


def read_formula(clause: str, scope: Scope) -> list[Claim] | None:
    """Return what a chain claims. Where it says more than that, its spans have gaps."""
    pieces = _RELATION.split(clause)
    terms, relations = pieces[::2], pieces[1::2]
    if not relations or not all(_subjects(it, scope) or _is_bound(it, scope) for it in terms):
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
    """Equate each term with the one that is most like a plain number."""
    bounds = [term for term in terms if _is_bound(term, scope)]
    if not bounds:
        return None
    anchor = min(bounds, key=lambda it: (bool(_subjects(it, scope)), not it.isidentifier()))
    others = [_subjects(term, scope) for term in terms if term != anchor]
    if not all(others) or not (span := checked(Span(anchor, anchor), scope)):
        return None
    return [claim for subjects in others for claim in _claims(subjects, span)]


def _ascending(terms: Sequence[str], relations: Sequence[str], scope: Scope) -> Iterator[Claim]:
    """Bound each inner term by the nearest numbers. One such as `a[i]` is passed over."""
    bounds = [index for index, term in enumerate(terms) if _is_bound(term, scope)]
    places = range(1, len(terms) - 1) or range(2)
    has_gaps = not all(_subjects(terms[it], scope) for it in range(1, len(terms) - 1))
    for place in places:
        below = max((it for it in bounds if it < place), default=place)
        above = min((it for it in bounds if it > place), default=place)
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
    """A chain that bounds all the columns of some rows bounds every number in them."""
    inner = {name for term in terms[1:-1] for name in _COMMA.split(term)}
    ends = Span(terms[0], terms[-1], relations[0] == "<", relations[-1] == "<")
    if span := checked(ends, scope):
        for part, columns in scope.columns.items():
            if inner.issuperset(columns):
                yield Claim(part, Trait.VALUE, replace(span, has_gaps=len(terms) > 3))


def _subjects(term: str, scope: Scope) -> list[Subject]:
    """Read a term such as `n, a.length, a[i]`, all of it or none."""
    subjects = [it for it in map(scope.subject, _COMMA.split(term)) if it]
    is_whole = len(subjects) == len(_COMMA.split(term))
    return subjects if is_whole and all(it.trait is not Trait.CHARS for it in subjects) else []


def _is_bound(term: str, scope: Scope) -> bool:
    return bool(term and checked(Span(term), scope))


def _claims(subjects: Iterable[Subject], span: Span) -> Iterator[Claim]:
    return (Claim(part, it.trait, span) for it in subjects for part in it.parts)

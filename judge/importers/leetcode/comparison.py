"""How answers are compared, by what the statement says of order, error and choice."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from judge.importers.answers import errors_in, needs_hook, offers_choice, sentences_of
from judge.importers.leetcode.statement import Description
from judge.model.diagnostic import Diagnostic, Location
from judge.model.kinds import Called, Function
from judge.model.problem import Comparison
from judge.model.types import BOOL, DOUBLE, Tag, Type

TOLERANCE = 1e-5
"""LeetCode's own, and that of its examples, which have five decimals."""

_Unordered: TypeAlias = bool | Literal["all"]
_ANY_ORDER = re.compile(
    # In "return the most that is made by selling them in any order", the order is not the answer's.
    r"\b[Rr]eturn(?:ed|s)?\b(?:(?!\b(?:by|after|if you|you can|ways)\b)[^.]){0,300}\bin any order\b"
    r"|\b(?:answer|output|result)\w* (?:can|may) be in any order"
    r"|\border\b[^.]{0,300}\b(?:answer|output|result|returned)\b"
    r"[^.]{0,300}(?:does not|doesn't) matter"
)
_OF_SETS = re.compile(
    r"\b[Rr]eturn\b[^.]{0,300}\b(?:subsets|combinations|triplets|quadruplets|connections|groups)\b"
    r"|\b[Gg]roup (?:the|all|together)\b"
)
_RETURNS_ALL = re.compile(r"\b(?:[Rr]eturn|find|generate) (?:an? (?:list|array) of )?all\b")
_HAS_ORDER = re.compile(r"\b(?:order|sorted|lexicographic\w*)\b")
_ROUNDING = re.compile(r"\b(?:within|absolute|relative|precision)\b", re.IGNORECASE)
_RANDOM = re.compile(r"\b(?:randomly|at random|[Rr]eturns? a (?:uniformly )?random)\b")


def comparison_of(
    statement: Description, kind: Called, origin: Location
) -> tuple[Comparison, list[Diagnostic]]:
    told = list(sentences_of([statement.story, *(it.text for it in statement.constraints)]))
    answers = [function.answer_type for function in kind.functions]
    errors = errors_in(filter(_ROUNDING.search, told))
    has_reals = any(type_.contains(Tag.DOUBLE) for type_ in answers)
    tolerance = (errors.pop() if len(errors) == 1 else TOLERANCE) if has_reals else None
    arrays = [type_ for type_ in answers if type_.is_array]
    # 3Sum, for one, speaks of order only where it explains an example.
    told += sentences_of(it.explanation for it in statement.examples)
    unordered = _unordered(told, arrays)
    notes = [*_choices(told, kind, origin), *_order_notes(told, arrays, unordered, origin)]
    return Comparison(tolerance=tolerance, unordered=unordered), notes


def _unordered(told: Sequence[str], arrays: Sequence[Type]) -> _Unordered:
    if not arrays or not any(map(_ANY_ORDER.search, told)):
        return False
    has_rows = any(type_.item.is_array for type_ in arrays)
    return "all" if has_rows and any(map(_OF_SETS.search, told)) else True


def _order_notes(
    told: Sequence[str], arrays: Sequence[Type], unordered: _Unordered, origin: Location
) -> Iterator[Diagnostic]:
    if unordered and any(type_.item.is_array for type_ in arrays):
        message = f"the order within each row is {'ignored' if unordered == 'all' else 'heeded'}"
        help = "`compare.unordered` is `all` to ignore that order too, and `true` to heed it."
        yield Diagnostic(message, origin, help)
    if unordered and arrays[1:]:
        help = "If only some of them may be in any order, write a `check` hook."
        yield Diagnostic("order is ignored in the answers of every method", origin, help)
    if arrays and any(map(_RETURNS_ALL.search, told)) and not any(map(_HAS_ORDER.search, told)):
        help = "LeetCode may accept any order there. If so, set `compare.unordered`."
        yield Diagnostic("the statement names no order, so the examples' is demanded", origin, help)


def _choices(told: Sequence[str], kind: Called, origin: Location) -> Iterator[Diagnostic]:
    """Warn once if an answer that is not the example's may be right."""
    if isinstance(kind, Function) and kind.answer_type in (BOOL, DOUBLE):
        return
    for sentence in told:
        is_free = offers_choice(sentence.replace("any order", "order"))
        is_random = not isinstance(kind, Function) and _RANDOM.search(sentence)
        if (is_free or is_random) and not _ROUNDING.search(sentence):
            yield needs_hook(sentence, origin)
            return

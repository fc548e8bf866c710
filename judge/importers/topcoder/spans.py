"""Phrases that bound a number: `between 1 and 50, inclusive`, `at most the length of s`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from judge.importers.topcoder.bounds import evaluate
from judge.importers.topcoder.claims import Part, Span, length_variable
from judge.importers.topcoder.subjects import Scope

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


def read_span(text: str, scope: Scope) -> Span | None:
    spans = (checked(span, scope) for span in _readings(_NOUN.sub("", text)))
    return next(filter(None, spans), None)


def checked(span: Span, scope: Scope) -> Span | None:
    """Put variables for the lengths in a span, and return it if its bounds are then arithmetic."""

    def variable(found: re.Match[str]) -> str:
        part = Part(found[found.lastindex or 0])
        is_length = scope.is_string(part) if found[1] else scope.has_length(part)
        return length_variable(part.name) if is_length else f"count_in_{part.name}"

    low, high = _LENGTH.sub(variable, span.low), _LENGTH.sub(variable, span.high)
    is_arithmetic = all(evaluate(bound, {}) for bound in (low, high) if bound)
    return replace(span, low=low, high=high) if is_arithmetic else None


def _readings(text: str) -> Iterator[Span]:
    if found := _BETWEEN.fullmatch(text):
        is_open = found["ends"] == "ex" or bool(found["strictly"])
        low_is_open = found["low_end"] == "ex" if found["low_end"] else is_open
        yield Span(found["low"], found["high"], low_is_open, is_open)
    for relation, words in _RELATIONS.items():
        if found := re.fullmatch(rf"(?:{words}) (.+)", text):
            low, high = ("" if "<" in relation else found[1]), ("" if ">" in relation else found[1])
            yield Span(low, high, relation == ">", relation == "<")
    if found := re.fullmatch(r"(?:a )?(positive|non-?negative)(?: integers?)?", text):
        yield Span("0", "", low_is_open=found[1] == "positive")
    # A longer word on its own, such as `even` or `prime`, is no variable.
    elif re.match(r"[0-9(]|[A-Za-z]\b|the |(?:one|two|three|four|five|six)$", text):
        yield Span(text, text)

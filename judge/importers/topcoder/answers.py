"""What a statement says about which answers are right."""

import re
from collections.abc import Iterator

from judge.importers.topcoder.statement import Statement
from judge.model.problem import DEFAULT_TOLERANCE, Comparison
from judge.model.types import Scalar

_FREE_CHOICE = re.compile(
    r"\b(?:return|output)s? (?:\w+ and return )?(?:any|an arbitrary)\b"
    r"(?! (?:leading|trailing|extra))"
    r"|\b(?:describ\w+|choose) any (?:one|valid|such)\b[^.]*\b(?:solution|optimal|return)"
    r"|\b(?:may|can) (?:return|output) (?:either|whichever)\b"
    r"|\bany\b[^.]{0,80}\b(?:will|would|shall|may|can|is|are) (?:also )?(?:be )?"
    r"(?:accepted|returned|considered correct)"
    r"|\breturn\b[^.]{0,100}\bin (?:any|arbitrary) order"
    r"|\b(?:answers?|solutions?|outputs?|return values?)\b[^.]{0,60}\b(?:also be|be also) accepted",
    re.IGNORECASE,
)
_ROUNDING = re.compile(r"\b(?:absolute|relative)\b", re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:not|never|cannot|n't) (?:\w+ )?$")
_ERROR = re.compile(r"(?:\b1(?:\.0)?[eE]|\b10 ?\^ ?[({]?)-0?([1-9][0-9]?)\b|\b0\.(0*1)\b")


def free_choice(statement: Statement) -> str:
    """Return the sentence which says that several answers are right, if there is one."""
    explanations = [example.explanation for example in statement.examples]
    for sentence in _sentences(statement, *explanations):
        found = _FREE_CHOICE.search(sentence)
        is_hedged = found and _NEGATION.search(sentence[: found.start()])
        if found and not is_hedged and not _is_about_rounding(statement, sentence):
            return sentence
    return ""


def comparison(statement: Statement) -> Comparison:
    """Use the error that the statement allows, where it names just one."""
    errors = {
        float(f"1e-{found[1]}" if found[1] else f"0.{found[2]}")
        for sentence in _sentences(statement)
        if _is_about_rounding(statement, sentence)
        for found in _ERROR.finditer(sentence)
    }
    if len(errors) != 1 or errors == {DEFAULT_TOLERANCE}:
        return Comparison()
    return Comparison(tolerance=errors.pop())


def _is_about_rounding(statement: Statement, sentence: str) -> bool:
    return statement.function.returns.scalar is Scalar.DOUBLE and bool(_ROUNDING.search(sentence))


def _sentences(statement: Statement, *more: str) -> Iterator[str]:
    for text in (statement.story, *(note.text for note in statement.notes), *more):
        yield from re.split(r"(?<=[.!?]) ", " ".join(text.split()))

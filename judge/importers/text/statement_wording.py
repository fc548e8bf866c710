"""Detect wording in a statement that allows several right answers, or a numeric error."""

import re
from collections.abc import Iterable, Iterator

from judge.model.diagnostic import Diagnostic, Location
from judge.model.text import shorten

_FREE_CHOICE = re.compile(
    r"\b(?:return|output)s? (?:\w+ and return )?(?:any|an arbitrary)\b"
    r"(?! (?:leading|trailing|extra))"
    r"|\b(?:describ\w+|choose) any (?:one|valid|such)\b[^.]*\b(?:solution|optimal|return)"
    r"|^Find any\b"
    r"|\b(?:may|can) (?:return|output) (?:either|whichever)\b"
    r"|\bany\b[^.]{0,80}\b(?:will|would|shall|may|can|is|are) (?:also )?(?:be )?"
    r"(?:accepted|returned|considered correct)"
    r"|\breturn\b[^.]{0,100}\bin (?:any|arbitrary) order"
    r"|\b(?:answers?|solutions?|outputs?|return values?)\b[^.]{0,60}\b(?:also be|be also) accepted"
    r"|(?:返回|输出) ?(?:其中)?的? ?任[意何一](?! ?的?顺序)|返回.{0,30}任一"
    r"|任[意何]一[个种].{0,10}(?:即可|[都均]可)|任何.{0,60}答案都",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"\b(?:not|never|cannot|n't) (?:\w+ )?$")
_ERROR = re.compile(r"(?:\b1(?:\.0)?[eE]|\b10(?: ?\^ ?[({]?)?)-0?([1-9][0-9]?)\b|\b0\.(0*1)\b")


def sentences_of(texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        yield from re.split(r"(?<=[.!?]) |(?<=\N{IDEOGRAPHIC FULL STOP})", " ".join(text.split()))


def offers_choice(sentence: str) -> bool:
    """Whether a sentence says that several answers are right."""
    match = _FREE_CHOICE.search(sentence)
    return bool(match and not _NEGATION.search(sentence[: match.start()]))


def hook_note(sentence: str, origin: Location) -> Diagnostic:
    return Diagnostic(
        f"a `check` hook is needed, for several answers may be right: {shorten(sentence, 160)}",
        origin,
        "Until problems/<id>.py defines `check`, only the example's own answer is accepted.",
    )


def errors_in(sentences: Iterable[str]) -> set[float]:
    """Return the error tolerances that the sentences name, such as `1e-9` or `0.001`."""
    return {
        float(f"1e-{match[1]}" if match[1] else f"0.{match[2]}")
        for sentence in sentences
        for match in _ERROR.finditer(sentence)
    }

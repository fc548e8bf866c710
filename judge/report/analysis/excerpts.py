"""The excerpts round a first difference as plain text, with carets below what differs."""

from judge.model.difference import Difference, Excerpt
from judge.model.text import display_width

_CUT = "(...)"
_SHORT_LENGTH, _SHORT_LINES = 200, 10


def tells_more(difference: Difference, *answers: str) -> bool:
    """Whether a reader could miss the difference in the two answers as they are."""
    is_long = any(len(it) > _SHORT_LENGTH or it.count("\n") > _SHORT_LINES for it in answers)
    sides = difference.expected, difference.actual
    return any((is_long and it.is_cut) or _spelled(it.marked) != it.marked for it in sides)


def excerpt_text(excerpt: Excerpt, place: str) -> str:
    """Number the lines, if it has any, and spell out the characters that cannot be seen."""
    has_lines = excerpt.line is not None
    *earlier, start = map(_spelled, excerpt.before.split("\n") if has_lines else [excerpt.before])
    end, *later = map(_spelled, excerpt.after.split("\n") if has_lines else [excerpt.after])
    marked, line = _spelled(excerpt.marked), excerpt.line or 0
    if has_lines and excerpt.marked.endswith("\n"):
        end, later = "", [end, *later] if end or later else []
    if excerpt.is_cut_before and not earlier and (start or not has_lines):
        start = f"{_CUT} {start}"
    lines = [*earlier, start + marked + end, *later]
    if excerpt.is_cut_after and not later:
        lines[-1] += f" {_CUT}"
    carets = " " * display_width(start) + "^" * max(1, display_width(marked))
    if has_lines:
        # The marked line ends are spelled out, so those lines have no row of their own.
        skipped = max(0, excerpt.marked.count("\n") - excerpt.marked.endswith("\n"))
        numbers = [line + at + skipped * (at > len(earlier)) for at in range(len(lines))]
        width = len(str(numbers[-1]))
        lines = [f"{number:>{width}}: {it}" for number, it in zip(numbers, lines, strict=True)]
        carets = " " * (width + 2) + carets
    lines.insert(len(earlier) + 1, f"{carets} {place if marked else 'it ends here'}")
    return "\n".join(lines)


def _spelled(text: str) -> str:
    return "".join(it if it.isprintable() else it.encode("unicode_escape").decode() for it in text)

"""Take the samples and the limits from a statement that was pasted from a contest's site."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from judge.importers.text.hypertext import Flattener
from judge.importers.text.page import FENCE, Line, split_lines
from judge.loose.samples import Samples
from judge.model.diagnostic import InputError, Location
from judge.model.limits import MB, Limits
from judge.model.suite import Absent, Case

_COPY = "copy|скопировать"
_INPUT, _OUTPUT = "input|входные данные", "output|выходные данные"


def _heading(words: str) -> re.Pattern[str]:
    """Make a pattern for a line that is only a heading, in Markdown too, and a Copy button."""
    return re.compile(rf"[#*\s]*+(?:{words})[*:\s]*+(?:(?:{_COPY})\s*+)*+", re.I)


_NUMBER = r"\s*+#?\d*+\s*+(?:\(.*\))?"
# AtCoder numbers its samples, and may explain each. Codeforces lists its samples under one heading.
_NUMBERED = _heading(rf"(?:(?P<input>sample input|入力例)|sample output|出力例){_NUMBER}")
_PLAIN = _heading(f"(?P<input>{_INPUT})|{_OUTPUT}")
_START = _heading("examples?|sample tests?|примеры?")
_END = _heading(r"notes?|explanation|примечание|codeforces \(c\).*")
_BUTTON = _heading(_COPY)
_AMOUNT = r"[:\s*]{0,20}(\d{1,6}(?:\.\d+)?)\s*"
_TIME = re.compile(
    rf"(?:time limit(?: per test)?|実行時間制限|по времени на тест){_AMOUNT}(ms|milli)?", re.I
)
_MEMORY = re.compile(
    rf"(?:memory limit(?: per test)?|メモリ制限|по памяти на тест){_AMOUNT}([mмg])", re.I
)


def read_statement(path: Path, text: str, group: str) -> Samples:
    """Return a statement's samples and limits. Raise InputError if it has no sample."""
    is_html = path.suffix.lower() in (".html", ".htm")
    lines = Flattener().flatten(text) if is_html else split_lines(text)
    lines = [replace(line, text=line.text.replace("\xa0", " ")) for line in lines]
    cases: list[Case] = []
    for heading, is_input, body in _blocks(lines):
        if is_input:
            place = Location(str(path), heading.number)
            cases.append(Case(group, str(len(cases) + 1), body, Absent.ANSWER, location=place))
        elif cases and cases[-1].lacks_answer:
            cases[-1] = replace(cases[-1], expected=body)
        else:
            raise InputError("this sample's output follows no input", heading.number)
    if not cases:
        help = "samples stand under 'Input' and 'Output', or 'Sample Input' and 'Sample Output'"
        raise InputError("no sample was found in it", help=help)
    # AtCoder's page has each sample in two languages.
    distinct = {(case.input, case.expected): case for case in reversed(cases)}
    kept = tuple(case for case in cases if distinct[case.input, case.expected] is case)
    return Samples(path, kept, _limits("\n".join(line.text for line in lines)))


def _blocks(lines: Sequence[Line]) -> Iterator[tuple[Line, bool, str]]:
    """Yield each sample's input and output: its heading, whether it is an input, and its text."""
    is_numbered = any(_NUMBERED.fullmatch(line.text) for line in lines)
    if not is_numbered:  # Above the samples, the same headings describe the formats.
        start = next((at for at, line in enumerate(lines) if _START.fullmatch(line.text)), 0)
        lines = list(takewhile(lambda line: not _END.fullmatch(line.text), lines[start:]))
    pattern = _NUMBERED if is_numbered else _PLAIN
    matches = (pattern.fullmatch(line.text) for line in lines)
    headings = {at: found for at, found in enumerate(matches) if found}
    for (at, found), end in zip(headings.items(), [*headings, len(lines)][1:], strict=True):
        is_input = bool(found["input"])
        texts = [line.text.rstrip() for line in lines[at + 1 : end]]
        yield lines[at], is_input, _body(texts, may_have_prose=is_numbered and not is_input)


def _body(texts: list[str], may_have_prose: bool) -> str:
    """Return a sample's text, without the button, the fences or an explanation that follows it."""
    while texts and (not texts[0] or _BUTTON.fullmatch(texts[0])):
        del texts[0]
    if texts and texts[0].startswith(FENCE):
        texts = list(takewhile(lambda text: not text.startswith(FENCE), texts[1:]))
    elif may_have_prose:
        texts = list(takewhile(bool, texts))
    return "\n".join(texts).strip("\n") + "\n"


def _limits(text: str) -> Limits:
    limits = Limits()
    if (time := _TIME.search(text)) and float(time[1]):
        limits = replace(limits, time=float(time[1]) / (1000 if time[2] else 1))
    if (memory := _MEMORY.search(text)) and float(memory[1]):
        unit = 1024 * MB if memory[2].lower() == "g" else MB
        limits = replace(limits, memory=int(float(memory[1]) * unit))
    return limits

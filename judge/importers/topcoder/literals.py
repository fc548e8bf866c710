"""The values in examples, read by their declared types."""

import re

from judge.importers.topcoder.page import LOST
from judge.model.conformance import MisfitError, conform
from judge.model.text import shorten
from judge.model.types import INTEGERS, Scalar, Type, Value

_GAP = re.compile(r"(?:\s|```\w*+)*+")
"""What may stand between values."""
_END = r"(?![\w'\"]|[.+-]\w)"
_INTEGER = re.compile(rf"([-+]?[0-9]{{1,30}})[lL]{{0,2}}{_END}")
_DOUBLE = re.compile(
    rf"[-+]?(?:(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+|Infinity|NaN){_END}"
)
_BOOL = re.compile(rf"(?:true|false){_END}", re.IGNORECASE)
_QUOTED = re.compile(r"""(["'])((?:\\.|(?!\1)[^\\\n])*+)\1""")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")
_ESCAPES = {"\\": "\\", '"': '"', "'": "'", "n": "\n", "t": "\t", "r": "\r"}
_BRACKETS = {"{": "}", "[": "]", "(": ")"}


class LiteralError(ValueError):
    def __init__(self, offset: int, reason: str) -> None:
        super().__init__(reason)
        self.offset = offset


class Scanner:
    """Reads values from `text`, starting at `offset` and moving it on."""

    def __init__(self, text: str, offset: int) -> None:
        self.text, self.offset = text, offset

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        """Pass over a gap and `pattern`, if that is what comes next."""
        found = re.compile(pattern).match(self.text, self._after_gap())
        if found:
            self.offset = found.end()
        return found

    def value(self, type_: Type) -> Value:
        start = self._after_gap()
        data = self._array(type_) if type_.depth else self._scalar(type_)
        try:
            return conform(data, type_)
        except MisfitError as misfit:
            raise LiteralError(start, f"found {misfit}") from None

    def unexpected(self, wanted: str) -> LiteralError:
        start = self._after_gap()
        found = self.text[start : start + 80].partition("\n")[0].strip()
        shown = f"`{shorten(found, 40)}`" if found else "the end of the text"
        return LiteralError(start, f"found {shown}, where {wanted} is expected")

    def _after_gap(self) -> int:
        gap = _GAP.match(self.text, self.offset)
        return gap.end() if gap else self.offset

    def _array(self, type_: Type) -> list[Value]:
        if not (opener := self.take(r"[{\[(]")):
            raise self.unexpected(str(type_))
        closer = _BRACKETS[opener[0]]
        items = []
        while not self.take(re.escape(closer)):
            items.append(self.value(type_.item))
            if not self.take(",") and not self.text.startswith(closer, self._after_gap()):
                raise self.unexpected(f"a comma or `{closer}`")
        return items

    def _scalar(self, type_: Type) -> Value:
        if type_.scalar in INTEGERS and (found := self.take(_INTEGER)):
            return int(found[1])
        if type_.scalar is Scalar.DOUBLE and (found := self.take(_DOUBLE)):
            return float(found[0])
        if type_.scalar is Scalar.BOOL and (found := self.take(_BOOL)):
            return found[0].lower() == "true"
        if type_.scalar in (Scalar.STRING, Scalar.CHAR):
            if found := self.take(_QUOTED):
                return _unescape(found[2], found.start())
            if found := self.take("[\"']"):
                raise LiteralError(
                    found.start(), "a string does not end on the line where it starts"
                )
        raise self.unexpected(str(type_))


def _unescape(body: str, offset: int) -> str:
    def meaning(escape: re.Match[str]) -> str:
        if len(escape[1]) > 1:
            return chr(int(escape[1][1:], 16))
        if escape[1] not in _ESCAPES:
            raise LiteralError(offset, f"a string has the unknown escape `{escape[0]}`")
        return _ESCAPES[escape[1]]

    if LOST in body or "\ufffd" in body:
        raise LiteralError(offset, "a string may have lost characters when the file was saved")
    return _ESCAPE.sub(meaning, body)

"""Carry past the YAML parser the characters that JSON allows and YAML 1.1 does not."""

import re
from dataclasses import dataclass
from typing import Self

from judge.model.diagnostic import InputError

# The parser refuses some of these, and takes the others for line breaks.
_RAW = "[\x7f-\x9f\u2028\u2029\ufffe\uffff]"
# JSON writes a character beyond U+FFFF as two such escapes.
_HALF = r"\\u([dD][89a-fA-F][0-9a-fA-F]{2})"
_MARKS = "\U0010fffd\U0010fffc\U0010fffb"


@dataclass(frozen=True, slots=True)
class Mask:
    """Stands in for each such character by a mark that the text lacks, and four hex digits."""

    mark: str

    @classmethod
    def needed_for(cls, text: str) -> Self | None:
        has_raw = "\x7f" in text if text.isascii() else re.search(_RAW, text)
        if not has_raw and not re.search(_HALF, text):
            return None
        lowered = text.lower()
        unused = (it for it in _MARKS if it not in text and f"{ord(it):x}" not in lowered)
        if mark := next(unused, None):
            return cls(mark)
        raise InputError("the file mixes private-use characters with ones that YAML cannot hold")

    def apply(self, text: str) -> str:
        def cover(found: re.Match[str]) -> str:
            return found[0] if found[0] == "\\\\" else self.mark + _digits(found)

        return re.sub(rf"\\\\|{_HALF}|{_RAW}", cover, text)

    def lift(self, scalar: str, has_escapes: bool, line: int) -> str:
        if self.mark not in scalar:
            return scalar

        def uncover(found: re.Match[str]) -> str:
            is_half = found[1][0] in "dD"
            return f"\\u{found[1]}" if is_half and not has_escapes else chr(int(found[1], 16))

        scalar = re.sub(f"{self.mark}(....)", uncover, scalar)
        try:
            return scalar.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
        except UnicodeDecodeError:
            raise InputError(
                "an escape is half of a surrogate pair, not a character", line
            ) from None


def _digits(found: re.Match[str]) -> str:
    return found[1] or f"{ord(found[0]):04x}"

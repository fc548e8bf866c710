"""Hide from the YAML parser the characters that JSON allows and YAML 1.1 does not."""

import re
from dataclasses import dataclass
from typing import Self

from judge.model.diagnostic import InputError

# The parser refuses some of these, and takes the others for line breaks.
_RAW = "[\x7f-\x9f\u2028\u2029\ufffe\uffff]"
# JSON writes a character beyond U+FFFF as two escapes, each half of a surrogate pair.
_HALF = r"\\u([dD][89a-fA-F][0-9a-fA-F]{2})"
_MARKS = "\U0010fffd\U0010fffc\U0010fffb"


@dataclass(frozen=True, slots=True)
class Mask:
    """Replaces each character that YAML cannot parse by `mark` and four hex digits, and back."""

    mark: str

    @classmethod
    def needed_for(cls, text: str) -> Self | None:
        has_raw = "\x7f" in text if text.isascii() else re.search(_RAW, text)
        if not has_raw and not re.search(_HALF, text):
            return None
        lowered = text.lower()
        unused = (char for char in _MARKS if char not in text and f"{ord(char):x}" not in lowered)
        if mark := next(unused, None):
            return cls(mark)
        raise InputError("the file mixes private-use characters with ones that YAML cannot hold")

    def apply(self, text: str) -> str:
        def cover(match: re.Match[str]) -> str:
            if match[0] == "\\\\":
                return match[0]
            return self.mark + (match[1] or f"{ord(match[0]):04x}")

        return re.sub(rf"\\\\|{_HALF}|{_RAW}", cover, text)

    def lift(self, scalar: str, has_escapes: bool, line: int) -> str:
        """Restore the masked characters of a parsed scalar."""
        if self.mark not in scalar:
            return scalar

        def uncover(match: re.Match[str]) -> str:
            is_half = match[1][0] in "dD"
            return f"\\u{match[1]}" if is_half and not has_escapes else chr(int(match[1], 16))

        scalar = re.sub(f"{self.mark}(....)", uncover, scalar)
        try:
            return scalar.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
        except UnicodeDecodeError:
            message = "an escape is half of a surrogate pair, not a character"
            raise InputError(message, line) from None

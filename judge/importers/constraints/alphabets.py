"""Parse phrases that name a set of characters, such as `lowercase letters and spaces`."""

import re
import string

_CLASSES = {
    r"(?:lower|upper)(?:case|-)? (?:and|or|and/or) (?:lower|upper)case letters?": (
        string.ascii_letters
    ),
    r"letters? \((?:both )?(?:lower|upper)case and (?:lower|upper)case\)|alphabetic characters": (
        string.ascii_letters
    ),
    r"(?:lowercase|small) (?:letters?|characters?)": string.ascii_lowercase,
    r"(?:uppercase|capital) (?:letters?|characters?)": string.ascii_uppercase,
    r"letters?": string.ascii_letters,
    r"non-?zero digits?": "123456789",
    r"digits?": string.digits,
    r"spaces?": " ",
    r"periods?|dots?": ".",
    r"commas?": ",",
    r"zeroe?s?": "0",
    r"ones": "1",
    r"underscores?": "_",
    r"hyphens?|dash(?:es)?|minus(?:es| signs?)?": "-",
    r"plus(?:es| signs?)?": "+",
    r"asterisks?|stars?": "*",
    r"question marks?": "?",
    r"exclamation (?:marks?|points?)": "!",
    r"parenthes[ie]s": "()",
}
_NAMES = [re.compile(rf"(?:{name})(?!\w)", re.IGNORECASE) for name in _CLASSES]
_CHAR = r"'\\\\'|'\\''|'.'|\".\""
_RANGE = re.compile(
    rf"(?:between|from) ({_CHAR}) (?:and|to|through) ({_CHAR})|({_CHAR}) ?(?:-|to|through|\.\.) ?"
    rf"({_CHAR})|'?\b([a-zA-Z0-9]) ?- ?([a-zA-Z0-9])\b'?"
)
_CODES = re.compile(
    r"ASCII (?:(?:values?|codes?) (?:between|from) |characters? \()"
    r"([0-9]{2,3})(?: and | to |-)(1?[0-9]{2})"
)
_SINGLE = re.compile(rf"({_CHAR})(?:'?s\b)?|(?<=[{{,]) ?(\w)(?=[,}}])")
_LISTED = re.compile(r'(?:in|from|one of|of) (?:the string )?"([^"\\]{2,})"')
_JOINER = re.compile(r"(?:and/or|and|or)\b|,(?! ?inclusive| i\.e\.)")
_FILLER = re.compile(
    r"[ :{}\[\]]|,? ?inclusive|,? ?i\.e\.,?"
    r"|(?:either|only|an?|the|one of|following|characters?|symbols?|with"
    r"|first|in the range|from the set|will be|be)\b",
    re.IGNORECASE,
)
_QUALIFIER = re.compile(r"\b(?:English|Latin|decimal|numeric) | of the \w+ alphabet", re.IGNORECASE)
_INTERRUPTED = re.compile(r"(\w+case) (\([^()]+\)) (letters?)")
_UNNAMED = re.compile(r"(?:,| and| or) (?:symbols|characters)(?:$|,| and | or )")
_GLOSS = re.compile(r"\((?:[A-Za-z ]{3,}|ASCII[\w ]+)\)")


def read_alphabet(phrase: str) -> str | None:
    """Return the sorted characters that a phrase names, or None unless all of it is parsed.

    A name such as `digit` means its whole class, unless a list narrows it: `a digit ('1'-'6')`.
    """
    text = re.sub(r"(?i)\b(lower|upper)[- ]case", r"\1case", _QUALIFIER.sub("", phrase))
    text = _INTERRUPTED.sub(r"\1 \3 \2", text)
    if _UNNAMED.search(text):
        return None
    chars: set[str] = set()
    named = ""
    offset = 0
    while offset < len(text):
        if spelled := _spelled_out(text, offset):
            listed, offset = spelled
            chars.update(listed)
            named = ""
            continue
        if name := next(filter(None, (name.match(text, offset) for name in _NAMES)), None):
            if named:
                return None
            named, offset = list(_CLASSES.values())[_NAMES.index(name.re)], name.end()
        elif (gloss := _GLOSS.match(text, offset)) and chars and not named:
            offset = gloss.end()
        elif joiner := _JOINER.match(text, offset):
            chars.update(named)
            named, offset = "", joiner.end()
        elif filler := _FILLER.match(text, offset):
            offset = filler.end()
        elif text[offset] in "()":
            offset += 1
        else:
            return None
    return "".join(sorted(chars.union(named))) or None


def _spelled_out(text: str, offset: int) -> tuple[str, int] | None:
    if match := _RANGE.match(text, offset):
        first, last = (ord(_unquoted(end)) for end in match.groups() if end)
    elif match := _CODES.match(text, offset):
        first, last = map(int, match.groups())
    elif match := _SINGLE.match(text, offset):
        return _unquoted(match[1] or match[2]), match.end()
    elif match := _LISTED.match(text, offset):
        return match[1], match.end()
    else:
        return None
    return ("".join(map(chr, range(first, last + 1))), match.end()) if first <= last else None


def _unquoted(char: str) -> str:
    return char if len(char) == 1 else char[-2]

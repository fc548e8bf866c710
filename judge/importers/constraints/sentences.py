"""Normalise a constraint's sentence, and split it into clauses that the grammar can parse."""

import re

from judge.importers.constraints.claims import Claim, Trait
from judge.importers.constraints.phrases import VERB, Grammar

_LONGEST = 400
"""The longest sentence to try, in characters. Parsing time grows faster than the length."""
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_TYPOGRAPHY = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2212": "-", "\u2013": "-"}
    | {"\u2264": "<=", "\u2265": ">=", "\u00d7": "*"}
)
_REWORDINGS = {
    # Drop markup, and asides such as "(quotes for clarity)".
    r"<sup>(.*?)</sup>": r"^(\1)",
    r"(?<![\w'\"])(\*\*?|`)([A-Za-z_]\w*)\1(?![\w'\"])": r"\2",
    r"</?(?:b|i|tt|code)>| ?\((?:all )?quotes? [a-z ]*clarity[a-z ]*\)| \((?:zero|one)\)": "",
    r" (?=[,.](?: |$))": "",
    r"[.,; ]+$": "",
    # Other ways to say what the grammar knows.
    r"\bwill (?:range |lie )?(between|from)\b": r"will be \1",
    r"\bwill not (?:exceed|be (?:greater|larger|more) than)\b": "will be at most",
    r"\bin the (?:inclusive )?range (?:of )?\[([^][,]+), ?([^][,]+)\]": r"between \1 and \2",
    r"^It is guaranteed that ": "",
    r"\b(is|are) guaranteed to be\b": r"\1",
    r"\bwill either be\b": "will be either",
    r"\bas many (\w+) as (\w+)(?: has elements)?$": r"the same number of \1 as \2",
    r"^((?:Each|Every) (\w+) (?:in|of) \w+) and (?:each|every) \2 (?:in|of) ": r"\1 and ",
    r"^For (?:each|all|every) (?:valid )?([ij]), (\w+)\[\1\] ": r"Each element of \2 ",
    r"^(.+) (will \w+) the same number of (\w+), (between .+?)(, inclusive)?$": (
        r"\1 \2 the same number of \3 and \2 \4 \3\5"
    ),
}
_CONJUNCTION = re.compile(
    r",? (?:and|but|where) |[,;] (?=each |all |with )| \((?=where )|(?<=inclusive), "
)
_HEDGE = re.compile(
    r"\b(?:or|unless|except|if|otherwise|when|counting|excluding|ignoring|per|after|before)\b"
)
_OF_EACH = re.compile(r"(?:each|all)(?: of (?:which|them))?(?: (element|character)s?)?")


def split_sentences(text: str) -> list[str]:
    return re.split(r"(?<=[\w)'\"]\.)(?<!\b\w\.\w\.) (?=[A-Z(]|\w+ will )", text)


def read_sentence(sentence: str, grammar: Grammar) -> tuple[tuple[Claim, ...], bool]:
    """Return the claims that a sentence certainly makes, and whether all of it was parsed."""
    if len(sentence) > _LONGEST:
        return (), False
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: f"^{power[0].translate(_SUPERSCRIPTS)}", sentence)
    text = text.translate(_TYPOGRAPHY)
    for pattern, replacement in _REWORDINGS.items():
        text = re.sub(pattern, replacement, text)
    return _read(text, grammar)


def _read(text: str, grammar: Grammar) -> tuple[tuple[Claim, ...], bool]:
    if claims := grammar.read(text):
        return tuple(claims), True
    for joint in reversed(list(_CONJUNCTION.finditer(text))):
        first, rest = text[: joint.start()], text[joint.end() :]
        if not (claims := grammar.read(first)):
            continue
        if joint[0].endswith("("):
            rest = rest.removeprefix("where ").removesuffix(")")
        clause = _with_subject(first, rest, grammar)
        more, is_whole = _read(clause or rest, grammar)
        # A list may continue past an `and`, as in `only letters and tildes` or `will be 0 and 9`.
        is_list = any(claim.trait in (Trait.CHARS, Trait.ONE_OF) for claim in claims) or (
            re.search(r"\b(?:be|is|are) \S+$", first)
        )
        may_go_on = is_list and not clause and not re.search("but|where", joint[0])
        if is_whole or not (may_go_on or _HEDGE.search(rest)):
            return (*claims, *more), is_whole
        break
    return (), False


def _with_subject(first: str, rest: str, grammar: Grammar) -> str | None:
    """Make `rest`, such as `will be odd`, a full clause by adding the subject of `first`."""
    verb = VERB.search(first)
    words = first[: verb.start()] if verb else ""
    if VERB.match(f" {rest}") or rest.startswith("will "):
        return f"{words} {rest}"
    quantifier, subject = _OF_EACH.match(rest), grammar.scope.subject(words)
    if not quantifier or not subject:
        return None
    tail = re.sub(r"^ (?:having|containing|with)\b", " has", rest[quantifier.end() :])
    tail = re.sub(r"^ (?=between|lower|upper|digits|distinct)", " is ", tail)
    is_string = grammar.scope.is_string(subject.parts[0])
    unit = quantifier[1] or ("character" if is_string else "element")
    return f"each {unit} of {words}{tail}" if VERB.match(tail) else None

"""A statement's Constraints section, converted as far as is certain."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from judge.importers.topcoder.bounds import may_be_a_lost_power
from judge.importers.topcoder.claims import Claim, ContradictionError, Deduction, Span
from judge.importers.topcoder.phrases import Grammar
from judge.importers.topcoder.statement import Item, Statement
from judge.model.constraints import Constraint, find_violation
from judge.model.diagnostic import Diagnostic
from judge.model.text import shorten

_UNCHECKED = (
    "Generated inputs may break these. A `validate` or `generate` hook in problems/<id>.py "
    "can enforce them."
)
_DOUBTFUL = "Compare the saved statement with the original, and add the constraint to the spec."
_LONGEST = 400
"""No sentence of the grammar is longer, and the time to try one grows faster than its length."""
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_TYPOGRAPHY = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2212": "-", "\u2013": "-"}
    | {"\u2264": "<=", "\u00d7": "*", "`": ""}
)
_CLAUSE = re.compile(
    r",? (?:and|where) |[,;] (?=each |all )| ?\((?=where )|(?<=inclusive), (?=[a-z])"
)
_HEDGE = re.compile(r"\b(?:or|unless|except|if|otherwise|when)\b")


@dataclass(frozen=True, slots=True)
class _Reading:
    item: Item
    claims: tuple[Claim, ...]
    is_whole: bool
    """Whether every clause was understood."""

    @property
    def spans(self) -> list[Span]:
        return [claim.detail for claim in self.claims if isinstance(claim.detail, Span)]

    def note(self, what: str, help: str) -> Diagnostic:
        return Diagnostic(f"{what}: {shorten(self.item.text, 160)}", self.item.location, help)


def convert_constraints(statement: Statement) -> tuple[Mapping[str, Constraint], list[Diagnostic]]:
    """Return constraints that every example obeys, and a note for each sentence that says more."""
    types = {param.name: param.type for param in statement.function.params}
    grammar = Grammar(types)
    readings = [
        _Reading(sentence, *_read(grammar, _plain(sentence.text)))
        for item in statement.constraints
        for sentence in _sentences(item)
    ]
    deduction = Deduction(types, [])
    claims: list[Claim] = []
    doubts: dict[_Reading, str] = {}
    # Plain numbers go first, so that a conflict is laid on the sentence that has it.
    for reading in sorted(readings, key=lambda one: not all(s.is_constant for s in one.spans)):
        if any(may_be_a_lost_power(f"{span.low} to {span.high}") for span in reading.spans):
            doubts[reading] = "a number may be a power that lost its superscript"
        elif reading.claims:
            try:
                attempt = Deduction(types, [*claims, *reading.claims])
            except ContradictionError:
                doubts[reading] = "no value could satisfy it"
                continue
            if violation := _violation(statement, attempt.constraints):
                doubts[reading] = violation
            else:
                deduction = attempt
                claims += reading.claims
    return deduction.constraints, list(_notes(readings, doubts, deduction))


def _notes(
    readings: Sequence[_Reading], doubts: Mapping[_Reading, str], deduction: Deduction
) -> Iterator[Diagnostic]:
    for reading in readings:
        if reading in doubts:
            yield reading.note(f"not converted, because {doubts[reading]}", _DOUBTFUL)
        elif not (reading.is_whole and all(map(deduction.is_exact, reading.claims))):
            in_part = any(claim.part.name in deduction.constraints for claim in reading.claims)
            yield reading.note("not fully converted" if in_part else "not converted", _UNCHECKED)


def _violation(statement: Statement, constraints: Mapping[str, Constraint]) -> str:
    for example in statement.examples:
        if violation := find_violation(statement.function.by_name(example.args), constraints):
            return f"in example {example.number} {violation}"
    return ""


def _sentences(item: Item) -> Iterator[Item]:
    for text in re.split(r"(?<=[\w)'\"]\.)(?<!\b\w\.\w\.) (?=[A-Z(]|\w+ will )", item.text):
        yield Item(text, item.location)


def _plain(text: str) -> str:
    """Remove from a sentence its markup and what it says only for the reader's sake."""
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: f"^{power[0].translate(_SUPERSCRIPTS)}", text)
    text = re.sub(r"<sup>(.*?)</sup>", r"^(\1)", text).translate(_TYPOGRAPHY)
    text = re.sub(r"(?<![\w'])(\*\*?)([A-Za-z_]\w*)\1(?!\w)", r"\2", text)
    text = re.sub(r" ?\((?:all )?quotes? [a-z ]*clarity[a-z ]*\)|</?(?:b|i|tt|code)>", "", text)
    return re.sub(r" (?=[,.](?: |$))", "", text).rstrip(".,; ")


def _read(grammar: Grammar, sentence: str) -> tuple[tuple[Claim, ...], bool]:
    """Read a sentence whole, or else clause by clause for as long as they make sense."""
    if len(sentence) > _LONGEST:
        return (), False
    if claims := grammar.read(sentence):
        return tuple(claims), True
    for joint in reversed(list(_CLAUSE.finditer(sentence))):
        first, rest = sentence[: joint.start()], sentence[joint.end() :]
        if joint[0].endswith("("):
            rest = rest.removeprefix("where ").removesuffix(")")
        if not (claims := grammar.read(first)):
            continue
        if not (clause := grammar.next_clause(first, rest)):
            # What follows may carry on the first clause, as in `only letters and tildes`.
            continue
        more, is_whole = _read(grammar, clause)
        if is_whole or not _HEDGE.search(rest):
            return (*claims, *more), is_whole
        break
    return (), False

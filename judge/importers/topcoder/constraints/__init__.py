"""A statement's Constraints section, converted as far as is certain."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from judge.importers.topcoder.constraints.bounds import may_be_a_lost_power
from judge.importers.topcoder.constraints.claims import Claim, ContradictionError, Deduction, Span
from judge.importers.topcoder.constraints.phrases import Grammar
from judge.importers.topcoder.constraints.sentences import read_sentence, split_sentences
from judge.importers.topcoder.constraints.subjects import Scope
from judge.importers.topcoder.statement import Item, Statement
from judge.model.constraints import Constraint, find_violation
from judge.model.diagnostic import Diagnostic
from judge.model.text import shorten

_UNCHECKED = (
    "Generated inputs may break these. A `validate` or `generate` hook in problems/<id>.py "
    "can enforce them."
)
_DOUBTFUL = "Compare the saved statement with the original, and add the constraint to the spec."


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
    grammar = Grammar(Scope(types))
    readings = [
        _Reading(Item(sentence, item.location), *read_sentence(sentence, grammar))
        for item in statement.constraints
        for sentence in split_sentences(item.text)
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

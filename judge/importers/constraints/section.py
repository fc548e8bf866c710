"""Convert a whole Constraints section, and warn of each sentence that is not fully converted."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from judge.importers.constraints.bounds import may_be_a_lost_power
from judge.importers.constraints.claims import Claim, ContradictionError, Deduction, Span
from judge.importers.constraints.phrases import Grammar
from judge.importers.constraints.sentences import read_sentence, split_sentences
from judge.importers.constraints.subjects import Scope
from judge.importers.text.page import Item
from judge.model.constraints import Constraint, find_violation
from judge.model.diagnostic import Diagnostic, Location
from judge.model.text import shorten
from judge.model.types import INT, TREE_NODE, Type, Value, array_of

Inputs: TypeAlias = Sequence[tuple[str, Mapping[str, Value]]]
"""Known-valid inputs: pairs of an example's label and its arguments by parameter name."""

_UNCHECKED = (
    "Generated inputs may break these. A `validate` or `generate` hook in problems/<id>.py "
    "can enforce them."
)
_DOUBTFUL = "Compare the saved statement with the original, and add the constraint to the spec."


@dataclass(frozen=True, slots=True)
class _Reading:
    """One sentence of the constraints, with the claims that were parsed from it."""

    item: Item
    claims: tuple[Claim, ...]
    is_whole: bool
    """Whether every clause of the sentence was understood."""

    @property
    def spans(self) -> list[Span]:
        return [claim.detail for claim in self.claims if isinstance(claim.detail, Span)]

    def note(self, what: str, help: str) -> Diagnostic:
        return Diagnostic(f"{what}: {shorten(self.item.text, 160)}", self.item.location, help)


def convert_constraints(
    items: Sequence[Item], scope: Scope, inputs: Inputs, reword: Callable[[str], str] = str
) -> tuple[Mapping[str, Constraint], list[Diagnostic]]:
    """Return the constraints by parameter, and a warning per sentence not fully converted.

    A sentence that one of `inputs` violates is dropped. `reword` rewrites wording that is specific
    to one site into wording that the grammar knows.
    """
    types = {name: type_.fold(_unlinked) for name, type_ in scope.types.items()}
    grammar = Grammar(replace(scope, types=types))
    readings = [
        _Reading(Item(sentence, item.location), *read_sentence(reword(sentence), grammar))
        for item in items
        for sentence in split_sentences(item.text)
    ]
    deduction = Deduction(types, [])
    claims: list[Claim] = []
    doubts: dict[_Reading, str] = {}
    # Constant bounds go first, so that a conflict is blamed on the sentence that causes it.
    for reading in sorted(readings, key=_has_variable_bound):
        if any(may_be_a_lost_power(f"{span.low} to {span.high}") for span in reading.spans):
            doubts[reading] = "a number may be a power that lost its superscript"
        elif reading.claims:
            try:
                attempt = Deduction(types, [*claims, *reading.claims])
            except ContradictionError:
                doubts[reading] = "no value could satisfy it"
                continue
            if violation := _violation(inputs, _spec_constraints(attempt, scope)):
                doubts[reading] = violation
            else:
                deduction = attempt
                claims += reading.claims
    return _spec_constraints(deduction, scope), list(_notes(readings, doubts, deduction))


def no_constraints(origin: Location) -> Diagnostic:
    return Diagnostic(
        "the statement has no Constraints section",
        origin,
        "Add constraints to the spec before you run `judge stress` or `judge generate`.",
    )


def _has_variable_bound(reading: _Reading) -> bool:
    return not all(span.is_constant for span in reading.spans)


def _unlinked(node: Type, parts: list[Type]) -> Type:
    """Replace a linked list or tree type with `int[]`, which is how the grammar treats it."""
    return array_of(INT) if node.is_linked else Type(node.tag, tuple(parts))


def _spec_constraints(deduction: Deduction, scope: Scope) -> dict[str, Constraint]:
    """Return the deduced constraints, turning array rules back into tree rules for trees."""

    def adapted(rule: Constraint, type_: Type) -> Constraint:
        items = rule.items or Constraint()
        if type_ == TREE_NODE:
            values = Constraint(items.range, one_of=items.one_of, distinct=rule.distinct)
            return replace(values, nodes=rule.length, search_tree=rule.sorted)
        if scope.types.get(rule.same_length or "") == TREE_NODE:
            rule = replace(rule, same_length=None)
        return replace(rule, items=adapted(items, type_.item)) if rule.items else rule

    return {name: adapted(rule, scope.types[name]) for name, rule in deduction.constraints.items()}


def _notes(
    readings: Sequence[_Reading], doubts: Mapping[_Reading, str], deduction: Deduction
) -> Iterator[Diagnostic]:
    for reading in readings:
        if reading in doubts:
            yield reading.note(f"not converted, because {doubts[reading]}", _DOUBTFUL)
        elif not (reading.is_whole and all(map(deduction.is_exact, reading.claims))):
            in_part = any(claim.part.name in deduction.constraints for claim in reading.claims)
            yield reading.note("not fully converted" if in_part else "not converted", _UNCHECKED)


def _violation(inputs: Inputs, constraints: Mapping[str, Constraint]) -> str:
    for name, args in inputs:
        rules = {param: rule for param, rule in constraints.items() if param in args}
        if violation := find_violation(args, rules):
            return f"in {name} {violation}"
    return ""

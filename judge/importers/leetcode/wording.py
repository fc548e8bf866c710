"""What the wording of a LeetCode statement says of comparing answers, and of constraints."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import Literal, TypeAlias

from judge.importers.constraints.claims import Operand
from judge.importers.constraints.section import Inputs, convert_constraints
from judge.importers.constraints.sentences import split_sentences
from judge.importers.constraints.subjects import Scope
from judge.importers.leetcode.statement import Description
from judge.importers.text.statement_wording import (
    errors_in,
    needs_hook,
    offers_choice,
    sentences_of,
)
from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostic, Location
from judge.model.kinds import CALLS, Called, Function, Interface
from judge.model.problem import Comparison
from judge.model.types import BOOL, DOUBLE, LINKED, Tag, Type

TOLERANCE = 1e-5
"""LeetCode's own, and that of its examples, which have five decimals."""

_Unordered: TypeAlias = bool | Literal["all"]
_ANY_ORDER = re.compile(
    # In "return the most that is made by selling them in any order", the order is not the answer's.
    r"\b[Rr]eturn(?:ed|s)?\b(?:(?!\b(?:by|after|if you|you can|ways)\b)[^.]){0,300}\bin any order\b"
    r"|\b(?:answer|output|result)\w* (?:can|may) be in any order"
    r"|\border\b[^.]{0,300}\b(?:answer|output|result|returned)\b"
    r"[^.]{0,300}(?:does not|doesn't) matter"
)
_OF_SETS = re.compile(
    r"\b[Rr]eturn\b[^.]{0,300}\b(?:subsets|combinations|triplets|quadruplets|connections|groups)\b"
    r"|\b[Gg]roup (?:the|all|together)\b"
)
_RETURNS_ALL = re.compile(r"\b(?:[Rr]eturn|find|generate) (?:an? (?:list|array) of )?all\b")
_HAS_ORDER = re.compile(r"\b(?:order|sorted|lexicographic\w*)\b")
_ROUNDING = re.compile(r"\b(?:within|absolute|relative|precision)\b", re.IGNORECASE)
_RANDOM = re.compile(r"\b(?:randomly|at random|[Rr]eturns? a (?:uniformly )?random)\b")
# Only where a greater number allows more: after `<`, as the end of a range, or as a negative.
_LOST_POWER = re.compile(
    r"(?P<before>(?:<=? ?|\w, ?|min\(|[Aa]t most |exceed |(?:^|\[)-)(?:[0-9]+ ?\* ?)?)"
    r"(?:(10)([2-9]|1[0-8])|(2)(31|32|53|63|[a-z]))(?![\w^]|[.,][0-9]{3}|\.[0-9])"
)
_CONDITION = re.compile(r"(?:If|For|When)\b.*:")
_HOLDER = (
    r"(?:the given |the |each |both )?(?:(?P<name>\w+) )??(?:binary |linked[- ])?(?:tree|list)s?"
)
_NODE_COUNT = re.compile(
    rf"^The (?:total )?number of (?:the )?nodes (?:in|of) {_HOLDER}(?= is| will)"
)
_UNIQUE_NODES = re.compile(
    r"(?:All|Each|Every|The) (?:of )?(?:the )?(?:values?|nodes?|Nodes|Node\.val|values Node\.val)"
    r"(?: (?:of|in) (?:the |each )?(?:tree|list|nodes?)(?: in the tree)?)?"
    r" (?:(?:is|are) (?:unique|distinct)|(?:has|have|will have) (?:a )?"
    r"(?:unique|distinct) values?)\.?"
)
_SEARCH_TREE = re.compile(r"\b(is|to be) a (?:valid )?(?:binary search tree|BST)\.?$")
_CALL_COUNT = re.compile(
    r"(?:At most|There will be at most) (?P<most>[0-9^* ]+?) (?:total )?calls,? (?:in total,? )?"
    r"(?:will be made|are made)?(?: in total)?(?: ?to (?P<names>[\w, ()]+?))?(?: in total)?\.?"
)


def comparison_of(
    statement: Description, kind: Called, origin: Location
) -> tuple[Comparison, list[Diagnostic]]:
    told = list(sentences_of([statement.story, *(it.text for it in statement.constraints)]))
    answers = [function.answer_type for function in kind.functions]
    errors = errors_in(filter(_ROUNDING.search, told))
    has_reals = any(type_.contains(Tag.DOUBLE) for type_ in answers)
    tolerance = (errors.pop() if len(errors) == 1 else TOLERANCE) if has_reals else None
    arrays = [type_ for type_ in answers if type_.is_array]
    # 3Sum, for one, speaks of order only where it explains an example.
    told += sentences_of(it.explanation for it in statement.examples)
    unordered = _unordered(told, arrays)
    notes = [*_choices(told, kind, origin), *_order_notes(told, arrays, unordered, origin)]
    return Comparison(tolerance=tolerance, unordered=unordered), notes


def _unordered(told: Sequence[str], arrays: Sequence[Type]) -> _Unordered:
    if not arrays or not any(map(_ANY_ORDER.search, told)):
        return False
    has_rows = any(type_.item.is_array for type_ in arrays)
    return "all" if has_rows and any(map(_OF_SETS.search, told)) else True


def _order_notes(
    told: Sequence[str], arrays: Sequence[Type], unordered: _Unordered, origin: Location
) -> Iterator[Diagnostic]:
    if unordered and any(type_.item.is_array for type_ in arrays):
        message = f"the order within each row is {'ignored' if unordered == 'all' else 'heeded'}"
        help = "`compare.unordered` is `all` to ignore that order too, and `true` to heed it."
        yield Diagnostic(message, origin, help)
    if unordered and arrays[1:]:
        help = "If only some of them may be in any order, write a `check` hook."
        yield Diagnostic("order is ignored in the answers of every method", origin, help)
    if arrays and any(map(_RETURNS_ALL.search, told)) and not any(map(_HAS_ORDER.search, told)):
        help = "LeetCode may accept any order there. If so, set `compare.unordered`."
        yield Diagnostic("the statement names no order, so the examples' is demanded", origin, help)


def _choices(told: Sequence[str], kind: Called, origin: Location) -> Iterator[Diagnostic]:
    """Warn once if an answer that is not the example's may be right."""
    if isinstance(kind, Function) and kind.answer_type in (BOOL, DOUBLE):
        return
    for sentence in told:
        is_free = offers_choice(sentence.replace("any order", "order"))
        is_random = not isinstance(kind, Function) and _RANDOM.search(sentence)
        if (is_free or is_random) and not _ROUNDING.search(sentence):
            yield needs_hook(sentence, origin)
            return


def constraints_of(
    statement: Description, kind: Called, inputs: Inputs
) -> tuple[Mapping[str, Constraint], list[Diagnostic]]:
    types = {it.name: it.type for it in kind.params if "." not in it.name}
    texts = [statement.story, *(item.text for item in statement.constraints)]
    scope = Scope(types, dict(_columns("\n".join(texts), types)))

    # What is listed under `If s is an address:` is not true of every input.
    conditional = list(dropwhile(lambda text: not _CONDITION.fullmatch(text), texts[1:]))

    def reword(sentence: str) -> str:
        if any(sentence in split_sentences(text) for text in conditional):
            return ""
        sentence = _about_nodes(with_powers(sentence), types)
        return _about_calls(sentence, kind) if isinstance(kind, Interface) else sentence

    constraints, notes = convert_constraints(statement.constraints, scope, inputs, reword)
    if flat := next((it for it in statement.constraints if with_powers(it.text) != it.text), None):
        message = f"a power that lost its superscript was restored: {with_powers(flat.text)}"
        help = "Pasting turns 10^4 into 104. If a number was meant as it is, mend the spec."
        notes.append(Diagnostic(message, flat.location, help))
    return constraints, notes


def with_powers(sentence: str) -> str:
    """Read `<= 104` as `<= 10^4`. Valid inputs obey that, whichever of the two was meant."""
    return _LOST_POWER.sub(lambda it: f"{it['before']}{it[2] or it[4]}^{it[3] or it[5]}", sentence)


def _columns(text: str, types: Mapping[str, Type]) -> Iterator[tuple[Operand, tuple[str, ...]]]:
    for name, columns in re.findall(r"\b(\w+)\[\w\] ==? \[([\w, ]+)\]", text):
        if name in types:
            yield Operand(name, 2), tuple(re.findall(r"\w+", columns))


def _about_nodes(sentence: str, types: Mapping[str, Type]) -> str:
    linked = [name for name, type_ in types.items() if type_.is_linked]
    if (found := _NODE_COUNT.match(sentence)) and linked:
        is_of_all = not linked[1:] or re.search(r"\b(?:each|both)\b", found[0])
        names = [found["name"]] if found["name"] else linked if is_of_all else []
        if names and set(names) <= set(linked):
            return f"The length of {' and '.join(names)}{sentence[found.end() :]}"
    if len(linked) == 1 and _UNIQUE_NODES.fullmatch(sentence):
        return f"The elements of {linked[0]} are distinct"
    if len(linked) == 1:
        sentence = re.sub(r"^The (?:given )?(?:linked )?(?:list|tree)\b", linked[0], sentence)
    values = {
        name: name + "[i][j][k]"[: 3 + 3 * str(type_).count("[]")]
        for name, type_ in types.items()
        if type_.contains(*LINKED)
    }
    values |= dict.fromkeys(("Node", "node", "TreeNode", "ListNode"), ", ".join(values.values()))
    sentence = re.sub(r"\b(\w+)\.val\b", lambda it: values.get(it[1]) or it[0], sentence)
    return _SEARCH_TREE.sub(r"\1 in ascending order", sentence)


def _about_calls(sentence: str, interface: Interface) -> str:
    """A count of the calls to only some of the methods says nothing of their total."""
    if not (found := _CALL_COUNT.fullmatch(sentence)):
        return sentence
    named = set(re.findall(r"\w+", found["names"] or "")) - {"and", "or"}
    is_total = not named or named == {it.name for it in interface.methods}
    return f"0 <= {CALLS}.length <= {found['most']}" if is_total else sentence

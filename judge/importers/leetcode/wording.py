"""Derive the answer comparison and the constraints from a LeetCode statement's wording."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import Literal, TypeAlias

from judge.importers.constraints.claims import Operand
from judge.importers.constraints.section import Inputs, convert_constraints
from judge.importers.constraints.sentences import split_sentences
from judge.importers.constraints.subjects import Scope
from judge.importers.leetcode.statement import Description
from judge.importers.text.statement_wording import errors_in, hook_note, offers_choice, sentences_of
from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostic, Location
from judge.model.kinds import CALLS, Called, Function, Interface
from judge.model.problem import Comparison
from judge.model.types import BOOL, DOUBLE, LINKED, Tag, Type

TOLERANCE = 1e-5
"""The error that LeetCode allows in a floating-point answer. Its examples have five decimals."""

_Unordered: TypeAlias = bool | Literal["all"]
_ANY_ORDER = re.compile(
    # In "return the most that is made by selling them in any order", the order is not the answer's.
    r"\b[Rr]eturn(?:ed|s)?\b(?:(?!\b(?:by|after|if you|you can|ways)\b)[^.]){0,300}\bin any order\b"
    r"|\b(?:answer|output|result)\w* (?:can|may) be in any order"
    r"|\border\b[^.]{0,300}\b(?:answer|output|result|returned)\b"
    r"[^.]{0,300}(?:does not|doesn't) matter"
    r"|任[意何] ?的?顺序 ?(?:返回|输出|排列|给出|组织)|(?:返回|答案|结果).{0,40}任[意何] ?的?顺序"
    r"|不考虑.{0,10}顺序|(?:答案|结果|输出|返回).{0,10}顺序.{0,3}(?:不重要|无关紧要|不限)"
)
_OF_SETS = re.compile(
    r"\b[Rr]eturn\b[^.]{0,300}\b(?:subsets|combinations|triplets|quadruplets|connections|groups)\b"
    r"|\b[Gg]roup (?:the|all|together)\b"
    r"|子集|组合|[三四]元组|分组"
)
_RETURNS_ALL = re.compile(
    r"\b(?:[Rr]eturn|find|generate) (?:an? (?:list|array) of )?all\b|(?:返回|找出|生成).{0,10}所有"
)
_HAS_ORDER = re.compile(r"\b(?:order|sorted|lexicographic\w*)\b|[顺升降排典]序")
_ROUNDING = re.compile(r"\b(?:within|absolute|relative|precision)\b|误差", re.IGNORECASE)
_RANDOM = re.compile(r"\b(?:randomly|at random|[Rr]eturns? a (?:uniformly )?random)\b|随机")
# Matches only where a power loosens the bound: after `<`, at a range's end, or as a negative.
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
    rules = (rule.text for rule in statement.constraints)
    sentences = list(sentences_of([statement.story, *rules]))
    answers = [function.answer_type for function in kind.functions]
    errors = errors_in(filter(_ROUNDING.search, sentences))
    has_reals = any(type_.contains(Tag.DOUBLE) for type_ in answers)
    tolerance = (errors.pop() if len(errors) == 1 else TOLERANCE) if has_reals else None
    arrays = [type_ for type_ in answers if type_.is_array]
    # 3Sum, for one, speaks of order only where it explains an example.
    sentences += sentences_of(example.explanation for example in statement.examples)
    unordered = _unordered(sentences, arrays)
    notes = list(_choice_notes(sentences, kind, origin))
    notes += _order_notes(sentences, arrays, unordered, origin)
    return Comparison(tolerance=tolerance, unordered=unordered), notes


def _unordered(sentences: Sequence[str], arrays: Sequence[Type]) -> _Unordered:
    if not arrays or not any(map(_ANY_ORDER.search, sentences)):
        return False
    has_rows = any(type_.item.is_array for type_ in arrays)
    return "all" if has_rows and any(map(_OF_SETS.search, sentences)) else True


def _order_notes(
    sentences: Sequence[str], arrays: Sequence[Type], unordered: _Unordered, origin: Location
) -> Iterator[Diagnostic]:
    if unordered and any(type_.item.is_array for type_ in arrays):
        message = f"the order within each row is {'ignored' if unordered == 'all' else 'heeded'}"
        help = "`compare.unordered` is `all` to ignore that order too, and `true` to heed it."
        yield Diagnostic(message, origin, help)
    if unordered and len(arrays) > 1:
        help = "If only some of them may be in any order, write a `check` hook."
        yield Diagnostic("order is ignored in the answers of every method", origin, help)
    returns_all = arrays and any(map(_RETURNS_ALL.search, sentences))
    if returns_all and not any(map(_HAS_ORDER.search, sentences)):
        help = "LeetCode may accept any order there. If so, set `compare.unordered`."
        yield Diagnostic("the statement names no order, so the examples' is demanded", origin, help)


def _choice_notes(sentences: Sequence[str], kind: Called, origin: Location) -> Iterator[Diagnostic]:
    """Yield at most one warning that the statement allows several right answers."""
    if isinstance(kind, Function) and kind.answer_type in (BOOL, DOUBLE):
        return
    for sentence in sentences:
        is_free = offers_choice(sentence.replace("any order", "order"))
        is_random = not isinstance(kind, Function) and _RANDOM.search(sentence)
        if (is_free or is_random) and not _ROUNDING.search(sentence):
            yield hook_note(sentence, origin)
            return


def constraints_of(
    statement: Description, kind: Called, inputs: Inputs
) -> tuple[Mapping[str, Constraint], list[Diagnostic]]:
    types = {param.name: param.type for param in kind.params if "." not in param.name}
    texts = [statement.story, *(item.text for item in statement.constraints)]
    scope = Scope(types, dict(_columns("\n".join(texts), types)))

    # What is listed under `If s is an address:` is not true of every input.
    conditional = list(dropwhile(lambda text: not _CONDITION.fullmatch(text), texts[1:]))

    def reword(sentence: str) -> str:
        if any(sentence in split_sentences(text) for text in conditional):
            return ""
        sentence = _reword_nodes(with_powers(sentence), types)
        return _reword_call_count(sentence, kind) if isinstance(kind, Interface) else sentence

    constraints, notes = convert_constraints(statement.constraints, scope, inputs, reword)
    flattened = (rule for rule in statement.constraints if with_powers(rule.text) != rule.text)
    if flat := next(flattened, None):
        message = f"a power that lost its superscript was restored: {with_powers(flat.text)}"
        help = "Pasting turns 10^4 into 104. If a number was meant as it is, mend the spec."
        notes.append(Diagnostic(message, flat.location, help))
    return constraints, notes


def with_powers(sentence: str) -> str:
    """Restore exponents that pasting flattened, such as `<= 104` to `<= 10^4`.

    This only loosens a bound, so valid inputs obey it even if 104 was meant.
    """
    return _LOST_POWER.sub(r"\g<before>\2\4^\3\5", sentence)


def _columns(text: str, types: Mapping[str, Type]) -> Iterator[tuple[Operand, tuple[str, ...]]]:
    for name, columns in re.findall(r"\b(\w+)\[\w\] ==? \[([\w, ]+)\]", text):
        if name in types:
            yield Operand(name, 2), tuple(re.findall(r"\w+", columns))


def _reword_nodes(sentence: str, types: Mapping[str, Type]) -> str:
    linked = [name for name, type_ in types.items() if type_.is_linked]
    if (counted := _NODE_COUNT.match(sentence)) and linked:
        is_of_all = len(linked) == 1 or re.search(r"\b(?:each|both)\b", counted[0])
        names = [counted["name"]] if counted["name"] else linked if is_of_all else []
        if names and set(names) <= set(linked):
            return f"The length of {' and '.join(names)}{sentence[counted.end() :]}"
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
    sentence = re.sub(r"\b(\w+)\.val\b", lambda match: values.get(match[1]) or match[0], sentence)
    return _SEARCH_TREE.sub(r"\1 in ascending order", sentence)


def _reword_call_count(sentence: str, interface: Interface) -> str:
    """Reword a limit on the number of calls as a formula, if it covers all of the methods."""
    if not (match := _CALL_COUNT.fullmatch(sentence)):
        return sentence
    named = set(re.findall(r"\w+", match["names"] or "")) - {"and", "or"}
    is_total = not named or named == {method.name for method in interface.methods}
    return f"0 <= {CALLS}.length <= {match['most']}" if is_total else sentence

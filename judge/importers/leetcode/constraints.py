"""Put LeetCode's own ways of stating constraints in the words of the shared grammar."""

import re
from collections.abc import Iterator, Mapping
from itertools import dropwhile

from judge.importers.constraints import Inputs, convert_constraints
from judge.importers.constraints.claims import Operand
from judge.importers.constraints.sentences import split_sentences
from judge.importers.constraints.subjects import Scope
from judge.importers.leetcode.statement import Description
from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostic
from judge.model.kinds import CALLS, Called, Interface
from judge.model.types import LINKED, Type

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

"""Values of every type, with text that YAML is apt to misread."""

from hypothesis import strategies as st

from judge.model.types import ANY, BIGINT, BOOL, BOUNDS, CHAR, DOUBLE, INT, LONG, STRING, Tag, Type

TRAPS = [
    *" \n\t\r\\'\"#:-?*&!|>%@`,[]{}~a0é\x00\x1b\x7f\x85\xa0\u2028\ufeff\uffff\U0001f600",
    *("null", "NO", "007", "1e3", ": ", " #", "---", "...", "<<", "\\ud83d", "\n\n", "\n  "),
]
TEXT = st.lists(st.sampled_from(TRAPS), max_size=8).map("".join) | st.text(max_size=5)
LINES = st.lists(st.sampled_from(["", "a", " b", "\tc", "# d", "- e", "---", "f "])).map("\n".join)

_ATOMS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.complex_numbers(allow_nan=False)
    | st.binary(max_size=4)
    | TEXT
)
_KEYS = st.recursive(_ATOMS, lambda inner: st.tuples(inner) | st.frozensets(inner), max_leaves=3)
PLAIN_DATA = st.recursive(
    _ATOMS,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.lists(inner, max_size=4).map(tuple)
        | st.sets(_KEYS, max_size=3)
        | st.dictionaries(_KEYS, inner, max_size=3)
    ),
    max_leaves=8,
)

SCALARS = {
    INT: st.integers(*BOUNDS[INT]),
    LONG: st.integers(*BOUNDS[LONG]),
    BIGINT: st.integers(-(10**200), 10**200),
    DOUBLE: st.floats(),
    BOOL: st.booleans(),
    CHAR: st.sampled_from([it for it in TRAPS if len(it) == 1]),
    STRING: TEXT | LINES,
    ANY: PLAIN_DATA,
}
_OTHERS = {
    Tag.ARRAY: lambda items: st.lists(items, max_size=4),
    Tag.NULLABLE: lambda present: st.none() | present,
    Tag.MAP: lambda keys, items: st.dictionaries(keys, items, max_size=3),
    Tag.SET: lambda members: st.sets(members, max_size=3),
    Tag.TUPLE: st.tuples,
    Tag.LIST_NODE: lambda: st.lists(SCALARS[INT], max_size=4),
    Tag.TREE_NODE: lambda: st.sampled_from([[], [1], [1, None, -2, 3]]),
}


def values(type_: Type):
    return type_.fold(
        lambda node, parts: _OTHERS[node.tag](*parts) if node.tag in _OTHERS else SCALARS[node]
    )

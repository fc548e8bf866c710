import pytest

from judge.comparators.mismatch import difference_of
from judge.comparators.tokens import compare_tokens
from judge.comparators.values import compare_values
from judge.model.problem import Comparison
from judge.model.type_syntax import parse_type
from judge.report.analysis.summary import excerpt_text, tells_more

LINES = "".join(f"{number}\n" for number in range(1, 1001))


def difference(expected, actual, type_=None, **settings):
    compare = Comparison(**settings)
    if type_:
        return difference_of(compare_values(expected, actual, parse_type(type_), compare))
    return difference_of(compare_tokens(expected.encode(), actual.encode(), compare))


def lines(found):
    return excerpt_text(found.actual, found.place).split("\n")


def test_a_text_is_shown_at_the_line_that_differs():
    assert lines(difference(LINES, LINES.replace("993", "99\u200b3"))) == [
        "991: 991",
        "992: 992",
        "993: 99\\u200b3",
        "     ^^^^^^^^^ line 993",
        "994: 994",
        "995: 995",
    ]


def test_the_place_is_the_comparators_and_not_the_first_byte_that_differs():
    found = difference("1.0 2.0 3.0\n", "1.00001\n2.0   4.0\n", tolerance=0.01)
    assert (found.place, found.expected.marked, found.actual.marked) == ("line 2", "3.0", "4.0")


def test_an_answer_that_ends_early_is_marked_at_its_end():
    assert lines(difference(LINES, LINES[:8]))[-2:] == ["5: ", "   ^ it ends here"]
    assert lines(difference([1, 2, 3], [1, 2], "int[]")) == ["[1, 2]", "     ^ it ends here"]


@pytest.mark.parametrize(("gap", "line"), [(" ", 2), ("\n", 3), ("\n\n", 4), ("\n" * 9, 11)])
def test_both_sides_mark_the_line_of_an_extra_token(gap, line):
    found = difference("a\nb\n", f"a\nb{gap}c\n")
    sides = found.expected, found.actual
    assert [side.line + side.before.count("\n") for side in sides] == [line, line]


@pytest.mark.parametrize(
    ("type_", "wrap", "message"),
    [
        ("TreeNode", lambda tree: tree, "expected 4 nodes, got 3"),
        ("TreeNode[]", lambda tree: [tree], "at [0]: expected 4 nodes, got 3"),
        ("map<int, TreeNode>", lambda tree: {7: tree}, "at [7]: expected 4 nodes, got 3"),
        ("tuple<int?[], TreeNode>", lambda tree: (tree, []), "at [0]: expected 7 elements, got 5"),
    ],
)
def test_a_tree_is_counted_in_nodes(type_, wrap, message):
    chain = [1, None, 2, None, 3, None, 4]
    assert compare_values(wrap(chain), wrap(chain[:5]), parse_type(type_), Comparison()) == message


def test_a_line_end_that_differs_is_spelled_out():
    found = difference("a b\nc\n", "a\nb\nc\n", lines=True)
    assert lines(found) == ["1: a\\n", "    ^^ line 1", "2: b", "3: c"]


@pytest.mark.parametrize("shift", range(4))
def test_a_long_token_is_cut_between_characters_round_the_one_that_differs(shift):
    start = "x" * shift + "😀" * 5000
    found = difference(f"{start}😁{start}", f"{start}😂{start}")
    assert "😁" in found.expected.marked[:2] and "😂" in found.actual.marked[:2]
    assert "\\x" not in (line := lines(found)[0]) and len(line) < 60
    assert line.startswith("1: (...) 😀") and line.endswith(" (...)")


def test_a_value_is_shown_at_the_innermost_list_that_differs():
    row = list(range(1000))
    assert lines(difference([row, row], [row, [*row[:992], -1, *row[993:]]], "int[][]")) == [
        "(...) 984, 985, 986, 987, 988, 989, 990, 991, -1, 993, 994, 995, 996 (...)",
        "                                              ^^ [1][992]",
    ]


def test_a_long_string_is_shown_at_the_character_that_differs():
    found = difference(["a" * 3000 + " b"], ["a" * 3000 + "\xa0b"], "string[]")
    assert lines(found) == [f"(...) {'a' * 40}\\xa0b", " " * 46 + "^^^^ [0] character 3,000"]


def test_short_answers_speak_for_themselves():
    assert difference(1, 2, "int") is None
    assert difference([1, 2], [3, 1], "int[]", unordered=True) is None
    for size, is_told in ((10, False), (11, True)):
        answers = "1\n" * size, "2\n" * size
        assert tells_more(difference(*answers), *answers) is is_told
    assert tells_more(difference("a b", "a\xa0b", "string"), "a b", "a\xa0b")

from dataclasses import replace

from judge.authoring import advice
from judge.authoring.bounds import unreached_bounds
from judge.model.suite import Case
from tests.authoring.problems import suite_of

RULES = {"length": (1, 3), "range": (0, 9), "items": {"length": (1, 2)}}
TABLE = suite_of({"rows": "int[][]"}, examples=[([[0], [4, 7]],), ([[1]],)], rows=RULES)


def test_each_stated_bound_that_no_case_reaches_is_named():
    assert list(unreached_bounds(TABLE)) == [
        "no case reaches the greatest length of rows, which is 3; the nearest is 2",
        "no case reaches the greatest value of rows[][], which is 9; the nearest is 7",
    ]
    assert list(unreached_bounds(suite_of({"xs": "int[]"}, examples=[([1],)]))) == []


def test_the_nearest_value_is_kept_back_if_it_may_be_hidden():
    suite = replace(TABLE, cases=tuple(replace(case, hidden=True) for case in TABLE.cases))
    assert [text.endswith(("is 3", "is 9")) for text in unreached_bounds(suite)] == [True] * 2


def test_duplicates_are_named_unless_that_would_show_a_hidden_input(tmp_path):
    (tmp_path / "a.in").write_bytes(b"1 2\r\n")
    cases = [
        Case("secret", "s", "1 2", "", hidden=True),
        Case("open", "a", tmp_path / "a.in", ""),
        Case("open", "b", "1 2\n", ""),
        Case("open", "c", "1 3\n", ""),
    ]
    assert list(advice.duplicates(cases)) == [
        "duplicate case: open/b has the same input as open/a",
        "the hidden group secret has 1 duplicate of visible cases",
    ]


def test_cases_with_other_files_are_no_duplicates():
    texts = {"a": "1", "b": "2", "c": "1"}
    cases = [Case("g", name, "", "", files=(("data", it),)) for name, it in texts.items()]
    assert list(advice.duplicates(cases)) == ["duplicate case: g/c has the same input as g/a"]

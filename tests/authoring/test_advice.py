from dataclasses import replace

from judge.authoring import advice
from judge.authoring.bounds import unreached_bounds, unreached_in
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


def test_the_depth_of_a_tree_is_a_bound_too():
    trees = suite_of({"t": "TreeNode"}, examples=[([1],), ([1, 2],)], t={"depth": (1, 3)})
    *_, last = unreached_bounds(trees)
    assert last == "no case reaches the greatest depth of t, which is 3; the nearest is 2"


def unreached_ends(*readings):
    """Each reading is a case's group, the upper bound of `k` in it, and whether `k` reaches it."""
    cases, overviews = [], {}
    for number, (group, bound, is_hit) in enumerate(readings):
        cases.append(Case(group, str(number), "", "", hidden=group == "secret"))
        hits = " min-value-hit" + (" max-value-hit" if is_hit else "")
        overviews[cases[-1].id] = f'"k":{hits}\nconstant-bounds "k": 1 {bound}\nvariable "k"\n'
    return list(unreached_in(overviews, cases))


def test_testlibs_bound_may_be_a_subtasks_or_come_from_a_hidden_input():
    end = "reaches the greatest value of k"
    assert unreached_ends(("small", 9, True), ("large", 99, False)) == [
        f"no case in large {end}, which is 99"
    ]
    assert unreached_ends(("a", 5, True), ("a", 7, False), ("b", 8, False)) == []
    assert unreached_ends(("a", 5, False), ("a", 7, False)) == [f"no case {end}"]
    assert unreached_ends(("secret", 5, False)) == [f"no case {end}"]


# It writes the overview that testlib would for `inf.readInt(1, 9, "n")`.
TESTLIB_VALIDATOR = r"""
    #include "testlib.h"
    int main(int argc, char **argv) {
        int n;
        scanf("%d", &n);
        if (strcmp(argv[argc - 2], "--testOverviewLogFileName")) return 0;
        fprintf(fopen(argv[argc - 1], "w"), "\"n\":%s%s\nconstant-bounds \"n\": 1 9\n",
                n == 1 ? " min-value-hit" : "", n == 9 ? " max-value-hit" : "");
    }
    """


def test_check_says_what_it_left_open_and_asks_testlib_for_the_bounds(workspace):
    workspace.write(
        {
            "problems/p.yaml": "title: P",
            "testcases/p/a.yaml": "[{input: '1', expected: '1'}, {input: '2', expected: '2'}]",
            "solutions/p/reference.py": "print(input())",
        }
    )
    bare = workspace.judge("check").stdout
    assert "p: sound as far as checked" in bare and "1 problem sound as far as checked." in bare
    assert "not checked: whether the cases catch a wrong answer" in bare
    assert "not checked: whether the inputs are valid" in bare
    workspace.write(
        {
            "problems/p.yaml": "{protocol: testlib, validator: p/validate.c}",
            "problems/p/validate.c": TESTLIB_VALIDATOR,
            "problems/p/testlib.h": "#include <stdio.h>\n#include <string.h>\n",
            "solutions/p/wrong_answer/one.py": "print(1)",
        }
    )
    full = workspace.judge("check").stdout
    assert "p: sound (" in full and "not checked" not in full and "least" not in full
    assert "no case reaches the greatest value of n, which is 9" in full
    unbuilt = workspace.judge("check", env={"CC": "/missing"}).stdout
    assert "p: sound as far as checked" in unbuilt and unbuilt.count("not checked") == 1
    assert "not checked: whether the inputs are valid: the validator cannot be built" in unbuilt

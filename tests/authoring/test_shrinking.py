from itertools import islice

import pytest
from hypothesis import given, settings

from judge.authoring.generate.source import GeneratedInput
from judge.authoring.inputs.containers import bulk, input_hash
from judge.authoring.shrink.search import shrink
from judge.model.constraints import find_violation
from tests.authoring.problems import inputs_of, satisfiable_suites, suite_of

COUNTED = """
    def generate(rng, size):
        return f"{size}\\n" + "".join(f"{rng.randint(0, 99)} 7\\n" for _ in range(size))
    """
VALIDATED = f"""{COUNTED}
    def validate(args):
        count, *rows = [line.split() for line in args.splitlines()] or [[]]
        return count == [str(len(rows))] and all(len(row) == 2 for row in rows)
    """


def shrunk(suite, start, fails, seconds=200, size=100):
    """Return the outcome, and every input that was tried on the way."""
    tried = []

    def first_failing(candidates):
        tried.extend(candidates)
        return next((place for place, it in enumerate(candidates) if fails(it)), None)

    assert fails(start)
    with inputs_of(suite) as inputs:
        return shrink(GeneratedInput("", start, size), inputs, first_failing, seconds), tried


@settings(max_examples=40)
@given(satisfiable_suites())
def test_all_that_is_tried_is_valid_and_what_is_left_still_fails(suite):
    problem = suite.problem
    with inputs_of(suite, max_size=50) as inputs:
        *_, sample = islice(inputs.samples(0), 2)

    def fails(args):
        return args == sample.input or input_hash(args)[0] < 100

    result, tried = shrunk(suite, sample.input, fails)
    assert result.is_finished and fails(result.input)
    assert bulk(result.input) <= bulk(sample.input)
    for args in tried:
        assert not find_violation(problem.kind.by_name(args), problem.constraints)


@pytest.mark.parametrize(
    ("suite", "start", "fails", "smallest"),
    [
        pytest.param(
            suite_of({"n": "long"}), (2**62,), lambda it: it[0] > 123456, (123457,), id="threshold"
        ),
        pytest.param(
            suite_of({"n": "int"}, n={"range": (-90, -7)}),
            (-55,),
            lambda _: True,
            (-7,),
            id="range",
        ),
        pytest.param(
            suite_of({"x": "double"}), (871.2342,), lambda it: it[0] > 2.5, (3.0,), id="double"
        ),
        pytest.param(
            suite_of({"xs": "int[]"}, xs={"length": (1, 5000), "range": (0, 10**9)}),
            ([10**6] * 5000,),
            lambda it: sum(it[0]) >= 2**31,
            ([147483648, 10**9, 10**9],),
            id="overflow",
        ),
        pytest.param(
            suite_of({"xs": "int[]"}),
            ([5, 901, 3, 901, 8],),
            lambda it: len(set(it[0])) < len(it[0]),
            ([0, 0],),
            id="equal pair",
        ),
        pytest.param(
            suite_of({"xs": "int[]"}, xs={"sorted": True, "distinct": True, "range": (1, 99)}),
            ([10, 20, 30, 40],),
            lambda it: len(it[0]) > 2,
            ([1, 2, 3],),
            id="sorted and distinct",
        ),
        pytest.param(
            suite_of({"a": "int[]", "b": "string"}, b={"same_length": "a", "chars": "xy"}),
            ([1, 2, 3, 4], "xxyx"),
            lambda it: "y" in it[1],
            ([0], "y"),
            id="same length",
        ),
        pytest.param(
            suite_of({"m": "bool[][]"}, m={"items": {"same_length": "m"}}),
            ([[False, True, True], [True, False, True], [True, True, True]],),
            lambda it: any(row[place] for place, row in enumerate(it[0])),
            ([[True]],),
            id="square",
        ),
        pytest.param(
            suite_of({"n": "int", "xs": "int[]"}, "def validate(a): return a['n'] == len(a['xs'])"),
            (4, [1, 9, 2, 3]),
            lambda it: 9 in it[1],
            (1, [9]),
            id="a length beside its array",
        ),
        pytest.param(
            suite_of({"x": "any"}, examples=[({},)]),
            ({"key": [(4, "four"), (6, "six")], "other": {1, 2}},),
            lambda it: "(6, " in repr(it),
            ({"": [(6, "")]},),
            id="any",
        ),
        pytest.param(
            suite_of(hooks=VALIDATED),
            "3\n5 7\n123456 9\n8 7\n",
            lambda text: any(int(word) > 1000 for word in text.split()),
            "1\n0 1001\n",
            id="text",
        ),
    ],
)
def test_the_simplest_input_is_reached(suite, start, fails, smallest):
    assert shrunk(suite, start, fails, size=3)[0].input == smallest


def test_text_with_no_validate_hook_comes_only_from_the_generate_hook():
    start = "9\n" + "50 7\n" * 9
    result, tried = shrunk(suite_of(hooks=COUNTED), start, lambda it: it.count("\n") > 4, size=9)
    assert result.input.startswith("4\n")
    for text in tried:
        count, *rows = text.splitlines()
        assert int(count) == len(rows) and all(row.endswith(" 7") for row in rows)


def test_with_no_time_the_input_stays_and_the_outcome_says_so():
    result, tried = shrunk(suite_of({"n": "int"}), (99,), lambda _: True, seconds=-1)
    assert (result.input, result.is_finished, tried) == ((99,), False, [])

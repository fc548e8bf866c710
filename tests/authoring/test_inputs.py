from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings

from judge.authoring.generate.from_spec import draw
from judge.authoring.generate.recipes import ROOM, boundaries, random_recipe
from judge.authoring.inputs.containers import input_hash
from judge.model.conformance import conform
from judge.model.constraints import find_violation
from judge.model.diagnostic import InputError, JudgeError
from tests.authoring.problems import inputs_of, samples_of, satisfiable_suites, suite_of

BOARD = suite_of(
    {"board": "string[]"},
    board={"length": (1, 50), "rectangular": True, "items": {"length": (1, 50), "chars": ".B"}},
)


def violation(suite, args):
    function = suite.problem.kind
    for param, arg in zip(function.params, args, strict=True):
        assert repr(conform(arg, param.type)) == repr(arg)
    return find_violation(function.by_name(args), suite.problem.constraints)


@settings(max_examples=60)
@given(satisfiable_suites())
def test_any_constraints_that_can_be_met_give_valid_inputs(suite):
    samples = samples_of(suite, 6)
    assert samples and not any(violation(suite, sample.input) for sample in samples)


@pytest.mark.parametrize(
    ("params", "rules"),
    [
        ({"a": "int[]"}, {"a": {"length": (300, 300), "range": (1, 300), "distinct": True}}),
        ({"a": "long[]"}, {"a": {"length": (2, 40), "sorted": True, "distinct": True}}),
        ({"a": "double[]"}, {"a": {"length": (5, 9), "range": (0.0, 1e-9), "distinct": True}}),
        ({"a": "double"}, {"a": {"range": (-1.7e308, 1.7e308)}}),
        ({"a": "double"}, {"a": {"range": (5.0, float("inf"))}}),
        ({"a": "bigint"}, {"a": {"range": (-(10**400), 10**500)}}),
        ({"a": "bool[]"}, {"a": {"distinct": True}}),
        ({"a": "string"}, {"a": {"length": (30, 40), "distinct": True, "sorted": True}}),
        ({"a": "char[]"}, {"a": {"chars": "xyz", "items": {"chars": "zy"}}}),
        (
            {"a": "string[]"},
            {
                "a": {
                    "length": (16, 16),
                    "rectangular": True,
                    "distinct": True,
                    "items": {"length": (1, 5), "chars": "01"},
                }
            },
        ),
        ({"a": "string[]"}, {"a": {"rectangular": True, "one_of": ("a", "b", "cd", "ef")}}),
        ({"a": "int[][]"}, {"a": {"length": (1, 9), "items": {"same_length": "a"}}}),
        (
            {"a": "int[]", "b": "string", "c": "string"},
            {
                "a": {"same_length": "b", "range": (1, 4), "distinct": True},
                "b": {"same_length": "c", "length": (2, 80)},
                "c": {"one_of": ("x", "xy", "xyz", "vwxyz")},
            },
        ),
    ],
)
def test_tight_constraints_are_met_by_design_and_not_by_luck(params, rules):
    suite = suite_of(params, **rules)
    domains, rng = inputs_of(suite).domains, Random(0)
    recipes = [recipe for _, recipe in boundaries(domains, 100)]
    recipes += [random_recipe(size, rng) for size in range(1, 101, 3)]
    assert [it for it in recipes if violation(suite, draw(domains, it, rng))] == []


def test_boundaries_come_first():
    boards = {sample.name: sample.input[0] for sample in samples_of(BOARD, 10)}
    assert boards["smallest"] == ["."]
    assert boards["all_lowest"] == ["." * 50] * 50
    assert boards["all_highest"] == ["B" * 50] * 50
    shapes = {name: (len(board), len(board[0])) for name, board in boards.items()}
    assert [shapes[it] for it in ("largest", "one_row", "one_column")] == [
        (50, 50),
        (1, 50),
        (50, 1),
    ]


def test_random_inputs_differ_in_size_and_density():
    samples = samples_of(BOARD, 200)
    assert len({input_hash(sample.input) for sample in samples}) == 200
    boards = ["".join(it.input[0]) for it in samples if it.name.startswith("random")]
    shares = [board.count("B") / len(board) for board in boards if len(board) > 100]
    assert min(map(len, boards)) < 5 and max(map(len, boards)) > 2000
    for low, high in ((0, 0.1), (0.4, 0.6), (0.9, 1)):
        assert any(low < share < high for share in shares)


def test_the_seed_decides_the_inputs():
    assert samples_of(BOARD, 30, seed=5) == samples_of(BOARD, 30, seed=5)
    assert samples_of(BOARD, 30, seed=5) != samples_of(BOARD, 30, seed=-5)


def test_a_small_domain_is_used_up():
    suite = suite_of({"flag": "bool", "n": "int"}, n={"range": (1, 3)})
    found = sorted(sample.input for sample in samples_of(suite, 50))
    assert found == [(flag, n) for flag in (False, True) for n in (1, 2, 3)]


def test_without_constraints_the_type_gives_the_extremes_and_a_note_says_so():
    with inputs_of(suite_of({"xs": "int[]"})) as inputs:
        arrays = [sample.input[0] for sample in islice(inputs.samples(0), 20)]
        assert "leaves xs unbounded" in next(inputs.notes())
    assert [] in arrays and [2**31 - 1] in arrays and [-(2**31)] in arrays


def test_text_without_chars_takes_its_alphabet_from_the_cases():
    suite = suite_of({"s": "string"}, examples=[("(())",)])
    assert {char for sample in samples_of(suite, 30) for char in sample.input[0]} == {"(", ")"}


def test_a_vast_input_is_kept_within_reach():
    rule = {"length": (1, 500), "items": {"length": (1, 10**6)}}
    with inputs_of(suite_of({"a": "string[]"}, a=rule)) as inputs:
        _, largest = islice(inputs.samples(0), 2)
        assert any("kept to 200,000" in note for note in inputs.notes())
    assert ROOM / 2 < sum(map(len, largest.input[0])) <= ROOM


def test_any_is_derived_from_the_cases_and_keeps_their_shape():
    examples = [([(1, "a"), (2, "bc")], {"k": {3}}), ([(7, "")], {})]
    suite = suite_of({"pairs": "any", "table": "any"}, examples=examples)
    samples = samples_of(suite, 100)
    assert len(samples) == 100
    for pairs, table in (sample.input for sample in samples):
        assert all(type(n) is int and n >= 0 and type(text) is str for n, text in pairs)
        assert all(type(key) is str and type(value) is set for key, value in table.items())


def test_a_picky_validate_hook_is_met_by_way_of_the_cases():
    hooks = "def validate(args): return args['xs'][:3] == [123456, 7, 89]"
    suite = suite_of({"xs": "int[]"}, hooks, [([123456, 7, 89, 1],)], xs={"length": (0, 9)})
    with inputs_of(suite) as inputs:
        arrays = [sample.input[0] for sample in islice(inputs.samples(0), 10)]
        assert any("only 10 of" in note for note in inputs.notes())
    assert [array[:3] for array in arrays] == [[123456, 7, 89]] * 10


def test_a_generate_hook_replaces_the_spec_and_its_invalid_inputs_are_dropped():
    hooks = "def generate(rng, size): return {'n': 7 * rng.randint(0, 99)}"
    samples = samples_of(suite_of({"n": "int"}, hooks, n={"range": (0, 350)}), 20)
    assert len(samples) == 20
    assert {sample.input[0] for sample in samples} <= set(range(0, 351, 7))


@pytest.mark.parametrize(
    ("suite", "words"),
    [
        (suite_of(), "needs a generate hook"),
        (suite_of({"x": "any"}), "no visible case to start from"),
        (suite_of({"n": "int"}, "def validate(args): return 'never'"), "of the last: never"),
        (suite_of({"a": "bool[]"}, a={"length": (3, 5), "distinct": True}), "allow no value"),
        (suite_of({"a": "int"}, a={"range": (3, 5), "one_of": (1, 9)}), "allow no value"),
        (suite_of({"a": "int[]"}, a={"length": (10**9, 10**9)}), "even the smallest a"),
    ],
)
def test_a_problem_with_no_inputs_to_be_had_is_explained(suite, words):
    with pytest.raises(InputError, match=words):
        samples_of(suite, 1)


def test_a_hook_that_raises_is_a_judge_error():
    with pytest.raises(JudgeError, match="ZeroDivisionError"):
        samples_of(suite_of(hooks="def generate(rng, size): 1 / 0"), 1)

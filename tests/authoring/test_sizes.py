import pytest

from judge.authoring.growth.sizes import Scale, sizes_of
from judge.model.diagnostic import InputError
from tests.authoring.problems import inputs_of, suite_of

SEARCH = suite_of(
    {"key": "int", "xs": "int[]", "ys": "int[]"},
    key={"range": (0, 10**9)},
    xs={"length": (1, 500)},
    ys={"same_length": "xs"},
)
GRID = suite_of({"g": "string[]"}, g={"length": (1, 20), "items": {"length": (1, 30)}})
WORDS = suite_of(hooks="def generate(rng, size): return '7 ' * 3 * size")
NUMBER = suite_of(hooks="def generate(rng, size): return str(size * 10)")
HOOKED = suite_of(
    {"k": "int", "s": "string"}, "def generate(r, n): return {'k': 999, 's': 'a' * n}"
)


@pytest.mark.parametrize(
    ("suite", "by", "scale"),
    [
        (SEARCH, None, Scale("the length of xs", 500)),
        (SEARCH, "ys", Scale("the length of ys", 500)),
        (SEARCH, "key", Scale("the value of key", 10**9)),
        (GRID, None, Scale("the number of cells in g", 600)),
        (WORDS, None, Scale("the number of words in the input", 300)),
        (NUMBER, None, Scale("the first number in the input", 1000)),
        (HOOKED, None, Scale("the length of s", 100)),
    ],
)
def test_n_is_named_and_the_rungs_climb_to_the_largest_input(suite, by, scale):
    with inputs_of(suite) as inputs:
        ladder = sizes_of(inputs, by, seed=0)
        top = len(ladder.targets) - 1
        sizes = [ladder.measure(ladder.inputs_at(rung)[0]) for rung in (0, top // 2, top)]
    assert ladder.scale == scale
    assert sizes[0] < sizes[1] < sizes[2] == scale.largest


def test_what_does_not_grow_stays_the_same():
    ladder = sizes_of(inputs_of(SEARCH), None, seed=0)
    assert ladder.inputs_at(0)[0][0] == ladder.inputs_at(50)[0][0]


def test_an_unbounded_input_has_no_largest():
    assert sizes_of(inputs_of(suite_of({"s": "string"})), None, seed=0).scale.largest is None


@pytest.mark.parametrize(
    ("suite", "by", "words"),
    [
        (SEARCH, "kye", "did you mean 'key'"),
        (suite_of({"flag": "bool"}), None, "no parameter can grow"),
        (suite_of({"x": "any"}, examples=[(1,)]), None, "type any"),
        (HOOKED, "k", "k hardly grows"),
    ],
)
def test_an_input_that_cannot_grow_is_explained(suite, by, words):
    with inputs_of(suite) as inputs, pytest.raises(InputError, match=words):
        sizes_of(inputs, by, seed=0)

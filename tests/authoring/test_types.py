"""Generating, shrinking and growing the types beyond arrays, and sequences of calls."""

from itertools import islice
from random import Random

import pytest

from judge.authoring.bounds import unreached_bounds
from judge.authoring.generate.from_spec import draw
from judge.authoring.generate.recipes import boundaries, random_recipe
from judge.authoring.generate.source import GeneratedInput
from judge.authoring.growth.sizes import Scale, sizes_of
from judge.authoring.shrink.search import shrink
from judge.model.diagnostic import InputError
from judge.model.trees import places
from tests.authoring.problems import inputs_of
from tests.workspace.reading import load_suite

STACK = """
interface:
  class: Stack
  constructor: {room: int}
  functions:
    push: {params: {x: int}, returns: void}
    pop: {returns: int}
constraints: {room: {range: [1, 50]}, x: {range: [-5, 500]}, calls: {length: [1, 60]}}
"""
NEVER_TOO_MANY_POPS = """
def validate(args):
    names = [it["call"] for it in args["calls"]]
    return all(names[:end].count("pop") * 2 <= end for end in range(len(names) + 1))
"""


@pytest.fixture
def suite_of(workspace):
    def load(spec, hooks="", cases=""):
        files = {"problems/p.yaml": spec, "problems/p.py": hooks, "testcases/p/a.yaml": cases}
        return load_suite(workspace.write({k: v for k, v in files.items() if v}).root, "p")

    return load


def function(type_, rules="{}"):
    signature = f"{{name: f, params: {{a: '{type_}', b: 'int[]'}}, returns: int}}"
    return f"function: {signature}\nconstraints: {{a: {rules}, b: {{length: [0, 3]}}}}"


@pytest.mark.parametrize(
    "spec",
    [
        function("int?[]", "{length: [0, 30], range: [1, 40], sorted: true, distinct: true}"),
        function("bool?[]", "{length: [5, 6], distinct: true}"),
        function("string?", "{same_length: b, chars: xy}"),
        function("set<int>", "{length: [20, 99], range: [1, 25]}"),
        function("set<string>[]", "{length: [2, 4], distinct: true, items: {length: 3}}"),
        function(
            "map<char, int[]>", "{length: [3, 9], keys: {chars: abc}, values: {same_length: b}}"
        ),
        function("map<int, map<string, double?>>[]"),
        function(
            "tuple<int, string>[]", "{sorted: true, items: {parts: [{range: [1, 2]}, {length: 1}]}}"
        ),
        function("tuple<TreeNode, ListNode>", "{parts: [{nodes: 2}, {sorted: true}]}"),
        function("ListNode[]", "{rectangular: true, range: [0, 9], items: {sorted: true}}"),
        function("TreeNode", "{nodes: [1, 300], range: [1, 200], search_tree: true}"),
        function("TreeNode", "{nodes: [0, 99], depth: [4, 5], distinct: true}"),
        function("TreeNode[]", "{length: 2, one_of: [0, 1], items: {depth: 3}}"),
        STACK,
        """
        interface:
          functions:
            zip: {params: {a: "int[]", b: string}, returns: int}
            one: {params: {a: "int[]", tree: TreeNode}, returns: int}
            word: {params: {text: "string?"}, returns: int}
        constraints: {a: {same_length: b}, b: {length: [1, 4], chars: pq}, text: {length: [2, 3]}}
        """,
    ],
)
def test_all_that_is_drawn_or_shrunk_obeys_the_constraints(suite_of, spec):
    inputs, rng = inputs_of(suite_of(spec)), Random(0)
    recipes = [recipe for _, recipe in boundaries(inputs.domains, 100)]
    recipes += [random_recipe(size, rng) for size in range(1, 101, 5)]
    drawn = [inputs.source.from_drawn(draw(inputs.domains, it, rng)) for it in recipes]
    assert {inputs.why_invalid(it) for it in drawn} == {None}
    least = shrink(GeneratedInput("", drawn[-10], 50), inputs, lambda _: 0, 60).input
    assert inputs.why_invalid(least) is None and len(repr(least)) <= len(repr(drawn[0])) + 10


def test_trees_come_in_every_depth_and_some_nearly_in_order(suite_of):
    inputs = inputs_of(suite_of(function("TreeNode", "{nodes: [0, 64], range: [0, 999]}")))
    trees = {sample.name: sample.input[0] for sample in islice(inputs.samples(0), 150)}
    depths = {name: max((it.depth for it in places(trees[name])), default=0) for name in trees}
    assert (depths["smallest"], depths["complete"], depths["left_path"]) == (0, 3, 64)
    misplaced = {
        sum(not it.low < tree[it.position] < it.high for it in places(tree))
        for tree in trees.values()
        if len(tree) > 20
    }
    assert 0 in misplaced and misplaced & {1, 2, 3}


@pytest.mark.parametrize(
    ("spec", "fails", "least"),
    [
        (function("int?[]"), lambda a: None in a[1:], [0, None]),
        (function("set<int>"), lambda a: len(a) > 1 and max(a) > 6, {0, 7}),
        (function("map<string, int[]>"), lambda a: any(map(any, a.values())), {"": [1]}),
        (function("tuple<int, bool>[]"), lambda a: any(n > 2 and b for n, b in a), [(3, True)]),
        (function("TreeNode"), lambda a: any(it.depth > 2 for it in places(a)), [0, None, 0, 0]),
        (
            function("TreeNode", "{range: [1, 99], search_tree: true}"),
            lambda a: len(a) > 2 and None not in a[:3],
            [2, 1, 3],
        ),
    ],
)
def test_shrinking_ends_at_the_least_value(suite_of, spec, fails, least):
    inputs = inputs_of(suite_of(spec))
    start = next(it for it in inputs.samples(1) if len(it.input[0]) > 8 and fails(it.input[0]))

    def first_failing(candidates):
        return next((place for place, it in enumerate(candidates) if fails(it[0])), None)

    assert shrink(start, inputs, first_failing, 60).input == (least, [])


def test_calls_that_validate_rejects_are_left_out_and_the_rest_are_kept(suite_of):
    with inputs_of(suite_of(STACK, NEVER_TOO_MANY_POPS)) as inputs:
        samples = list(islice(inputs.samples(0), 40))
        assert list(inputs.notes()) == []
    assert sum([name for name, _ in it.input].count("pop") > 5 for it in samples) >= 5


def test_a_generate_hook_gives_calls_as_the_other_hooks_get_them(suite_of):
    hooks = """
        def generate(rng, size):
            calls = [{"call": "push", "args": {"x": size}}, {"call": "pop"}]
            return {"args": {"room": 3}, "calls": calls * min(size, 30)}
        """
    with inputs_of(suite_of(STACK, hooks)) as inputs:
        assert inputs.source.from_seed(0, 1) == (("Stack", (3,)), ("push", (1,)), ("pop", ()))
        assert sizes_of(inputs, None, 0).scale == Scale("the number of calls", 60)


@pytest.mark.parametrize(
    ("spec", "by", "scale"),
    [
        (function("TreeNode", "{nodes: [0, 500]}"), None, Scale("the number of nodes in a", 500)),
        (function("map<int, int>", "{length: [0, 70]}"), None, Scale("the length of a", 70)),
        (
            function("ListNode[]", "{length: [1, 9], items: {length: [1, 8]}}"),
            "a",
            Scale("the number of cells in a", 72),
        ),
        (STACK, None, Scale("the number of calls", 60)),
        (STACK, "room", Scale("the value of room", 50)),
    ],
)
def test_growth_reaches_the_largest_n(suite_of, spec, by, scale):
    sizes = sizes_of(inputs_of(suite_of(spec)), by, 0)
    assert sizes.scale == scale
    assert set(map(sizes.measure, sizes.inputs_at(len(sizes.targets) - 1))) == {scale.largest}


def test_a_tree_too_small_for_its_depth_is_refused(suite_of):
    with pytest.raises(InputError, match="constraints on a allow no value"):
        inputs_of(suite_of(function("TreeNode", "{nodes: [8, 9], depth: [1, 3]}")))


def test_unreached_bounds_are_named_by_function_and_parameter(suite_of):
    cases = """
        - {args: [1], calls: [{call: push, args: [-5]}]}
        - {args: [50], calls: [{call: push, args: [7]}, {call: push, args: [501], raises: true}]}
        """
    assert list(unreached_bounds(suite_of(STACK, cases=cases))) == [
        "no case reaches the greatest number of calls, which is 60; the nearest is 2",
        "no case reaches the greatest value of push.x, which is 500; the nearest is 7",
    ]

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from tests.shipped import minesweeper_sweep
from tests.shipped.shipped_files import cases, load

hooks = load("problems/_minesweeper.py")
fitting_layouts = load("solutions/_lib/every_layout.py").fitting_layouts
reduction = load("solutions/mines_safe_squares/reduction.py").safe_squares
REFERENCES = {
    problem: getattr(load(f"solutions/{problem}/reference.py"), function)
    for problem, function in [
        ("mines_consistency", "is_consistent"),
        ("mines_safe_squares", "safe_squares"),
        ("mines_layout_count", "count_layouts"),
        ("mines_probability", "mine_probabilities"),
    ]
}


def answers(grid, total, with_mine):
    """The answer to each problem, from the number of layouts and those with a mine on each `?`."""
    rows = list(enumerate(grid)) if total else []
    return {
        "mines_consistency": total > 0,
        "mines_layout_count": total,
        "mines_safe_squares": [
            [r, c]
            for r, row in rows
            for c, mark in enumerate(row)
            if mark == "?" and not with_mine[r, c]
        ],
        "mines_probability": [
            [with_mine[r, c] / total if m == "?" else float(m == "*") for c, m in enumerate(row)]
            for r, row in rows
        ],
    }


def by_brute_force(grid, mines):
    layouts = list(fitting_layouts(grid, mines))
    return answers(grid, len(layouts), Counter(square for layout in layouts for square in layout))


@cache
def by_sweep(grid, mines):
    return answers(grid, *minesweeper_sweep.count(grid, mines))


def by_references(grid, mines):
    return {problem: solve(grid, mines) for problem, solve in REFERENCES.items()}


def small_position(rng):
    """Up to ten covered squares among true clues, now and then with a false clue or total."""
    height, width = rng.randint(1, 4), rng.randint(1, 6)
    squares = list(product(range(height), range(width)))
    mines = set(rng.sample(squares, rng.randint(0, (len(squares) + 1) // 2)))
    marks = {
        (r, c): "*"
        if (r, c) in mines
        else str(len(mines.intersection(product((r - 1, r, r + 1), (c - 1, c, c + 1)))))
        for r, c in squares
    }
    marks |= dict.fromkeys(
        rng.sample(squares, min(10, rng.randint(0, 2 * len(squares)), len(squares))), "?"
    )
    if rng.random() < 0.2:
        marks[rng.choice(squares)] = rng.choice("*012348")
    total = rng.choice([-1, len(mines), len(mines), max(0, len(mines) + rng.randint(-2, 2))])
    return ["".join(marks[r, c] for c in range(width)) for r in range(height)], total


def test_exact_solvers_agree_with_brute_force_on_small_grids():
    rng = Random(0)
    seen = Counter()
    for _ in range(3000):
        grid, mines = small_position(rng)
        truth = by_brute_force(grid, mines)
        assert by_references(grid, mines) == truth, (grid, mines)
        assert by_sweep(tuple(grid), mines) == truth, (grid, mines)
        assert sorted(reduction(grid, mines)) == truth["mines_safe_squares"], (grid, mines)
        seen[min(truth["mines_layout_count"], 2)] += 1
    assert min(seen[0], seen[1], seen[2]) > 300, "need positions with no, one and many layouts"


def test_exact_solvers_agree_on_generated_positions():
    rng = Random(1)
    for size in [*range(1, 36), *range(5, 25)] * 2:
        grid, mines = hooks.generate(rng, size).values()
        truth = by_sweep(tuple(grid), mines)
        assert by_references(grid, mines) == truth, (grid, mines)
        assert sorted(reduction(grid, mines)) == truth["mines_safe_squares"], (grid, mines)


@pytest.mark.parametrize("problem", REFERENCES)
def test_a_second_method_confirms_every_expected_value(problem):
    for name, case in cases(problem).items():
        answer = by_sweep(tuple(case["args"]["grid"]), case["args"]["mines"])[problem]
        if problem == "mines_probability":
            answer = [pytest.approx(row, rel=0, abs=1e-11) for row in answer]
        assert case["expected"] == answer, name


def test_the_blank_expert_board_has_the_count_that_the_talk_quotes():
    digits = str(cases("mines_layout_count")["3_blank/expert"]["expected"])
    assert len(digits) == 105
    assert digits.startswith("5602209993374213454290589857758")
    assert digits.endswith("9570631168198385673295159633481600")


@pytest.mark.parametrize("links", [1, 2, 133])
def test_one_end_of_a_wire_decides_the_other(links):
    odds = REFERENCES["mines_probability"]
    assert odds(hooks.wire(links), -1)[2][-1] == 0.5
    assert odds(hooks.wire(links, left="*"), -1)[2][-1] == 0
    assert odds(hooks.wire(links, left="1"), -1)[2][-1] == 1
    assert odds(hooks.wire(links, left="*", right="*"), -1) == []


def test_generated_positions_are_valid_and_repeatable():
    for seed, size in enumerate([*range(1, 41), 60, 80, *[100] * 8]):
        args = hooks.generate(Random(seed), size)
        grid = args["grid"]
        assert args == hooks.generate(Random(seed), size)
        assert hooks.validate(args) is True
        assert 1 <= len(grid) <= 400 and 1 <= len(grid[0]) <= 400
        assert {len(row) for row in grid} == {len(grid[0])}
        assert set("".join(grid)) <= set("?*012345678")
        assert -1 <= args["mines"] <= 4000


def test_a_grid_may_have_4000_squares_and_no_more():
    assert hooks.validate({"grid": ["?" * 400] * 10, "mines": -1}) is True
    assert "4400 squares" in hooks.validate({"grid": ["?" * 400] * 11, "mines": -1})

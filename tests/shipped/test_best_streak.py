from random import Random

import pytest

from tests.shipped.shipped_files import load

hooks = load("problems/best_streak.py")


def test_generated_inputs_are_valid_and_reach_both_bounds():
    inputs = [hooks.generate(Random(size), size) for size in range(1, 101)]
    assert [hooks.validate(text) for text in inputs] == [True] * 100
    assert (inputs[0].split()[0], inputs[-1].split()[0]) == ("1", "1000")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "must be a line with n"),
        ("\n1\n5\n", "must be a line with n"),
        ("1 5\n", "must be a line with n"),
        ("0\n5\n", "from 1 to 1000"),
        ("2\n5\n", "has 1 integers"),
        ("1\n1.5\n", "1.5 is not an integer"),
        ("1\n-1000000001\n", "-1000000001 is not an integer from"),
    ],
)
def test_an_invalid_input_is_refused_with_a_reason(text, reason):
    assert reason in hooks.validate(text)

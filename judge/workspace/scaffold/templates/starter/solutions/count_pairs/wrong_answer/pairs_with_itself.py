"""Wrong on purpose. Its folder says that some case must catch it."""

from itertools import combinations_with_replacement


def count_pairs(numbers: list[int], target: int) -> int:
    return sum(a + b == target for a, b in combinations_with_replacement(numbers, 2))

"""The trusted solution. Any file that you put beside it is judged too."""

from collections import Counter


def count_pairs(numbers: list[int], target: int) -> int:
    seen: Counter[int] = Counter()
    pairs = 0
    for number in numbers:
        pairs += seen[target - number]
        seen[number] += 1
    return pairs

"""Says which texts are inputs to Best Streak, and makes random ones."""

import re
from random import Random

MAX_DAYS = 1000
MAX_PROFIT = 10**9


def validate(args: str) -> bool | str:
    lines = [line.split() for line in args.rstrip().splitlines()]
    if len(lines) != 2 or len(lines[0]) != 1:
        return "the input must be a line with n, then a line with n integers"
    for token in lines[0] + lines[1]:
        if not re.fullmatch(r"-?[0-9]{1,10}", token) or abs(int(token)) > MAX_PROFIT:
            return f"{token} is not an integer from {-MAX_PROFIT} to {MAX_PROFIT}"
    days = int(lines[0][0])
    if not 1 <= days <= MAX_DAYS:
        return f"n is {days}, and must be from 1 to {MAX_DAYS}"
    if len(lines[1]) != days:
        return f"n is {days}, but the second line has {len(lines[1])} integers"
    return True


def generate(rng: Random, size: int) -> str:
    days = max(1, MAX_DAYS * size**2 // 100**2)
    scale = rng.choice([5, 1000, MAX_PROFIT])
    low, high = rng.choice([(-scale, scale), (-scale, scale), (-scale, -1), (0, scale)])
    profits = (str(rng.randint(low, high)) for _ in range(days))
    return f"{days}\n{' '.join(profits)}\n"

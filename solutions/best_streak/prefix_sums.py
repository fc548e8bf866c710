"""A streak's total is a running total less an earlier one, so subtract the lowest so far."""

import sys
from itertools import accumulate

totals = list(accumulate(map(int, sys.stdin.read().split()[1:]), initial=0))
lowest = accumulate(totals[:-1], min)
print(max(total - low for total, low in zip(totals[1:], lowest, strict=True)))

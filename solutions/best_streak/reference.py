"""Keeps the best streak that ends today: it either extends yesterday's or starts afresh."""

input()
first, *rest = map(int, input().split())
best = ending_today = first
for profit in rest:
    ending_today = max(ending_today, 0) + profit
    best = max(best, ending_today)
print(best)

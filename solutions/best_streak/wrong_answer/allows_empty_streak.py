"""Mistake: starts from a streak of no days, so it prints 0 when every day is a loss."""

input()
best = ending_today = 0
for profit in map(int, input().split()):
    ending_today = max(ending_today, 0) + profit
    best = max(best, ending_today)
print(best)

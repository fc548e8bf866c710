"""Mistake: its first move stays in its buffer, so it waits for a position that never comes."""

import sys

height = int(sys.stdin.readline().split()[0])
while (first := sys.stdin.readline().strip()) != "won":
    grid = [first, *(sys.stdin.readline() for _ in range(height - 1))]
    print(*next((r, row.index("?")) for r, row in enumerate(grid) if "?" in row))

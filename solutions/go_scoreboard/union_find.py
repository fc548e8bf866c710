"""Unites every stone with its friends, and with one node that stands for open air."""

AIR = (-1, -1)


def calculate_score(board: list[list[str]]) -> str:
    stones = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    parent = {node: node for node in [AIR, *stones]}

    def root(node: tuple[int, int]) -> tuple[int, int]:
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for (r, c), colour in stones.items():
        for side in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if side not in stones:
                parent[root((r, c))] = root(AIR)
            elif stones[side] == colour:
                parent[root((r, c))] = root(side)

    alive = [colour for stone, colour in stones.items() if root(stone) == root(AIR)]
    white, black = alive.count("w"), alive.count("b")
    if white == black:
        return f"Tie at {white} points each"
    return f"{'White' if white > black else 'Black'} wins with {max(white, black)} points"

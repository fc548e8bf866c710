"""Mistake: adds up the four sides of a move, so a group that touches it twice counts twice."""

Cell = tuple[int, int]


def find_best_move(board: list[list[str]]) -> list[int]:
    stones = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row) if cell}

    def sides(r: int, c: int) -> list[Cell]:
        return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]

    def captured_size(start: Cell) -> int:
        group = [start]
        for stone in group:
            if any(side not in stones for side in sides(*stone)):
                return 0
            group += [s for s in sides(*stone) if stones[s] == stones[start] and s not in group]
        return len(group)

    def gain(move: Cell) -> int:
        stones[move] = "w"
        taken = sum(captured_size(side) for side in sides(*move) if stones.get(side) == "b")
        lost = captured_size(move)
        del stones[move]
        return taken - lost

    moves = [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if not cell]
    return list(max(moves, key=gain, default=()))

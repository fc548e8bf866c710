"""The workload: BombSweeper boards up to 10 x 10, with their answers."""

from dataclasses import dataclass
from itertools import product
from random import Random

from bench.harness.setup import ROOT

MAX_SIDE = 10
TOLERANCE = 1e-9
SOLUTIONS = ROOT / "solutions" / "bomb_sweeper"
PYTHON_SOLUTION = SOLUTIONS / "reference.py"


@dataclass(frozen=True, slots=True)
class Board:
    rows: tuple[str, ...]

    @property
    def answer(self) -> float:
        """The expected answer, computed by a different method from the solutions'."""
        squares = set(product(range(len(self.rows)), range(len(self.rows[0]))))
        bombs = [(r, c) for r, c in squares if self.rows[r][c] == "B"]
        near = {(r + i, c + j) for r, c in bombs for i, j in product((-1, 0, 1), repeat=2)}
        wins = len(squares - near)
        return 100 * wins / (wins + len(bombs))


def draw(count: int, seed: int) -> list[Board]:
    """Generate distinct random boards, since problemtools runs a repeated case only once."""
    rng = Random(seed)
    boards: dict[Board, None] = {}
    while len(boards) < count:
        height, width = rng.randint(1, MAX_SIDE), rng.randint(1, MAX_SIDE)
        density = rng.uniform(0, 0.3)
        rows = ("".join(rng.choices("B.", [density, 1 - density], k=width)) for _ in range(height))
        boards[Board(tuple(rows))] = None
    return list(boards)

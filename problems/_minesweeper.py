"""The hooks that the Minesweeper problems share: what a position is, and how to make one."""

from functools import cache
from math import isqrt
from random import Random
from typing import Any

MAX_SIDE = 400
MAX_SQUARES = 4000
EXPERT_DENSITY = 99 / 480
MAX_SCATTERED_CLUES = 160  # scattered clues are what makes a position hard

Square = tuple[int, int]
Position = tuple[list[str], int]  # the grid, and the total number of mines


def validate(args: dict[str, Any]) -> bool | str:
    squares = sum(map(len, args["grid"]))
    if squares > MAX_SQUARES:
        return f"the grid has {squares} squares, and may have at most {MAX_SQUARES}"
    return True


def generate(rng: Random, size: int) -> dict[str, Any]:
    """A position from one of the families in the statements. Its area grows as size squared."""
    area = max(2, MAX_SQUARES * size**2 // 100**2)
    if area >= 15 and rng.random() < 0.15:
        grid, mines = _random_wire(rng, area)
    else:
        grid, mines = _random_game(rng, area)

    twist = rng.random()
    if twist < 0.2:
        mines = -1
    elif twist < 0.3:
        mines = _extreme_total(rng, grid)
    elif twist < 0.4:
        mines = max(0, mines + rng.choice([-2, -1, 1, 2]))
    elif twist < 0.5:
        grid = _misprint(rng, grid)
    return {"grid": grid, "mines": mines}


class Game:
    """A board with mines laid at random, and the squares that the player has uncovered so far."""

    def __init__(self, rng: Random, height: int, width: int, mines: int) -> None:
        self.rng, self.height, self.width = rng, height, width
        self.squares = [(r, c) for r in range(height) for c in range(width)]
        self.mines = set(rng.sample(self.squares, mines))
        self.shown: dict[Square, str] = {}
        self._around = cache(self._find_around)

    def position(self) -> Position:
        rows, columns = range(self.height), range(self.width)
        grid = ["".join(self.shown.get((r, c), "?") for c in columns) for r in rows]
        return grid, len(self.mines)

    def scatter(self, clues: int) -> None:
        """Uncovers clear squares at random, without opening the surroundings of a 0."""
        for square in self._shuffled_clear_squares()[:clues]:
            self._uncover(square)

    def play(self, share: float) -> None:
        """Plays until this share of the clear squares is open.

        The player opens with a 0 if there is one, follows the local rules, and when they run out
        guesses beside a clue, always luckily.
        """
        clear = self._shuffled_clear_squares()
        goal = share * len(clear)
        clear.sort(key=lambda square: not self.mines.isdisjoint(self._around(square)))
        flags: set[Square] = set()
        while len(self.shown) < goal:
            clear = [square for square in clear if square not in self.shown]
            near = (s for s in clear if not self.shown.keys().isdisjoint(self._around(s)))
            self._follow_rules(next(near, clear[0]), flags, goal)
        if self.rng.random() < 0.5:  # some players never flag
            self.shown.update(dict.fromkeys(flags, "*"))

    def _follow_rules(self, guess: Square, flags: set[Square], goal: float) -> None:
        self._uncover(guess)
        pending = [guess, *self._around(guess)]
        for clue in pending:
            # The game itself opens the surroundings of a 0, even once the player has stopped.
            if clue not in self.shown or (len(self.shown) >= goal and self.shown[clue] != "0"):
                continue
            unknown = [s for s in self._around(clue) if s not in self.shown and s not in flags]
            needed = len(self.mines.intersection(unknown))
            if needed in (0, len(unknown)):
                for square in unknown:
                    if needed:
                        flags.add(square)
                    else:
                        self._uncover(square)
                    pending += [square, *self._around(square)]

    def _uncover(self, square: Square) -> None:
        self.shown[square] = str(len(self.mines.intersection(self._around(square))))

    def _shuffled_clear_squares(self) -> list[Square]:
        clear = [square for square in self.squares if square not in self.mines]
        self.rng.shuffle(clear)
        return clear

    def _find_around(self, square: Square) -> list[Square]:
        r, c = square
        rows = range(max(r - 1, 0), min(r + 2, self.height))
        columns = range(max(c - 1, 0), min(c + 2, self.width))
        return [(i, j) for i in rows for j in columns if (i, j) != square]


def wire(links: int, left: str = "?", right: str = "?") -> list[str]:
    """Kaye's wire: a row of covered pairs, where all the mines are on the left or all on the right.

    `left` and `right` are its outermost covered squares. A mine at one end clears the other.
    """
    middle = f"{left}{'?1?' * (links - 1)}{right}"
    return ["0" * len(middle), "1" * len(middle), middle, "1" * len(middle), "0" * len(middle)]


def _random_wire(rng: Random, area: int) -> Position:
    links = (min(area // 5, MAX_SIDE) + 1) // 3
    grid = wire(links, rng.choice("??*"), rng.choice("??*"))
    if rng.random() < 0.5:
        grid = ["".join(column) for column in zip(*grid, strict=True)]
    return grid, links


def _random_game(rng: Random, area: int) -> Position:
    height = rng.randint(-(-area // MAX_SIDE), isqrt(area))
    height, width = rng.sample([height, area // height], 2)
    area = height * width
    density = rng.uniform(0, 0.7) if area <= 100 else rng.uniform(0.1, EXPERT_DENSITY)
    game = Game(rng, height, width, round(area * density))
    if rng.random() < 0.5:
        game.play(rng.random())
    else:
        most = area * 2 // 3 if area <= 100 else min(area // 3, MAX_SCATTERED_CLUES)
        game.scatter(rng.randint(0, most))
    return game.position()


def _extreme_total(rng: Random, grid: list[str]) -> int:
    """Any total up to one more than would fit, so that it may be what rules the position out."""
    return rng.randint(0, min(MAX_SQUARES, sum(r.count("?") + r.count("*") for r in grid) + 1))


def _misprint(rng: Random, grid: list[str]) -> list[str]:
    """The grid with one square changed, which often makes it inconsistent."""
    r, c = rng.randrange(len(grid)), rng.randrange(len(grid[0]))
    row = grid[r][:c] + rng.choice("**?0112345678") + grid[r][c + 1 :]
    return [*grid[:r], row, *grid[r + 1 :]]

"""The Minesweeper problems all take the same positions."""

from _minesweeper import generate, validate

__all__ = ["generate", "validate"]

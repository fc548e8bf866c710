"""Compute standings, marks, pass rates and comparisons from a journal, in no particular format."""

"""Decide whether an answer matches the expected one, and say why not."""

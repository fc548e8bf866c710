"""Shrink a failing input to a simpler one that fails in the same way."""

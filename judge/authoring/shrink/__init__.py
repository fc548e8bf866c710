"""Reduce a failing input until nothing can be removed or simplified, or the time is up."""

"""Export a problem as a package in the legacy Kattis format, which DOMjudge also reads."""

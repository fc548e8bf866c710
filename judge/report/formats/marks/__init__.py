"""The files that take marks back to a course system."""

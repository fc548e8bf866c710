"""Generate valid inputs for a problem, and turn them into cases with the reference's answers."""

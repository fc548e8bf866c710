"""A runner for each kind of problem, which gives a solution its cases and rules on them."""

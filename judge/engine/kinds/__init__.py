"""How each kind of problem is run."""

"""Try each layer of confinement and each language for real, with a solution."""

"""Foreign formats, turned into workspace problems."""

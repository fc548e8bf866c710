"""Python. `driver` and `encoding` run inside the launcher, so this file imports nothing."""

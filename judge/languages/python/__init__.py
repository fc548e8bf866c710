"""Python. `driver` and what it imports run inside the launcher, so this file imports nothing."""

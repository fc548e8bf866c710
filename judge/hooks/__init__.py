"""A problem's hooks, run in a process of their own so that a hang or a crash is contained."""

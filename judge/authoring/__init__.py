"""Tools for a problem's author: `check`, `generate`, `stress`, `mutate`, `growth` and `try`."""

"""A `Runner` for each kind of problem: stdio, interactive, function and interface."""

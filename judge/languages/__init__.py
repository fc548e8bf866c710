"""A package per language. Each gives the files and commands that build and run a solution."""

"""From a source to a program."""

"""One module per command. Each defines `command`, which parses, calls its work and prints."""

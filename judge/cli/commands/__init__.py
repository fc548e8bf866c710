"""One module per subcommand. Each defines a click `command` that parses and prints."""

"""Which report formats there are, and the files of each."""

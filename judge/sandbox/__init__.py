"""Start confined processes and report what they did. Nothing here decides a verdict."""

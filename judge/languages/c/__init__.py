"""C, for stdin/stdout programs."""

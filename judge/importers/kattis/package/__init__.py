"""Finding a package, and reading its files and settings."""

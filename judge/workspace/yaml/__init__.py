"""Parse YAML into nodes with line numbers, read typed values from them, and write YAML."""

"""YAML with positions: its nodes, typed values from them, and values written back."""

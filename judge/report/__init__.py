"""Everything that is made from a journal."""

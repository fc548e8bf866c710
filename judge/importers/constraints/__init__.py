"""A statement's Constraints section, converted as far as is certain."""

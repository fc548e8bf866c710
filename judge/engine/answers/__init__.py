"""The answers of a problem's reference, for the cases that state none."""

"""Make a problem in memory for a loose file: a solution that is in no workspace."""

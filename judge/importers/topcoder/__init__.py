"""TopCoder statements, however they were saved."""

"""Import problems and submissions from other systems' formats into a workspace."""

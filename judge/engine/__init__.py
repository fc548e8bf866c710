"""Run batches of cases on workers, and turn each execution into a result."""

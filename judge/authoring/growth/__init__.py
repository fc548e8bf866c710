"""`judge growth`: measure how a solution's running time grows with the size of its input."""

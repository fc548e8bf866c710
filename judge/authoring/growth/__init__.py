"""How a solution's time grows with its input: `judge growth`."""

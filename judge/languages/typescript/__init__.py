"""TypeScript, which is turned into JavaScript and run by its driver."""

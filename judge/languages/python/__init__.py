"""Python support. The launcher imports `driver` through this package, so it imports nothing."""

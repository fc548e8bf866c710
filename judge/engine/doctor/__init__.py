"""The self-tests behind `judge doctor`."""

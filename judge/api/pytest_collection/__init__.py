"""Collect and run the tests of `pytest --judge`. Imported only when that is turned on."""

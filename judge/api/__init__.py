"""The public Python API (the names in `judge.__all__`), and the pytest plugin."""

"""What `judge.__all__` names, and the pytest plugin."""

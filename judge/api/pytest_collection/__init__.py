"""What `pytest --judge` collects and runs. It is imported only when that option is given."""

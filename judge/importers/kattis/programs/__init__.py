"""A package's submissions and validators."""

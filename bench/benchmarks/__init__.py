"""What is measured, a module to a subject."""

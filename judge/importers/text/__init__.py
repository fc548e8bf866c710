"""From a saved file to plain text."""

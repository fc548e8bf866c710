"""A class's students and submissions, and the files that list them."""

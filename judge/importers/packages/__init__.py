"""What the importers of problem packages, Kattis's and Polygon's, have in common."""

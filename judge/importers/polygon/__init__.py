"""Import problem packages from Codeforces Polygon."""

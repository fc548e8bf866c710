"""Import ICPC/Kattis problem packages."""

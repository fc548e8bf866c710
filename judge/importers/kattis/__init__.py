"""ICPC/Kattis problem packages: folders, zip files, and folders or zip files of them."""

"""Read, write, lock and fingerprint files."""

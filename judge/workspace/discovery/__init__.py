"""Which files of a workspace are what."""

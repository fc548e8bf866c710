"""The temporary folders of a confined program: one for its own files, and one to work in."""

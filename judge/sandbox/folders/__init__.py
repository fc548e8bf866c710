"""The folders that a program may be given: that of its own files, and one to work in."""

"""The workspace's files, read into the model and written from it."""

"""Read a workspace's files into the model, and write them from it."""

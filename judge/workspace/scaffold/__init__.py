"""Add a new workspace's files, or a stub solution. Nothing here overwrites."""

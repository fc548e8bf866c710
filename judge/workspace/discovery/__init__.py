"""Find a workspace's problems, programs and solutions among its files."""

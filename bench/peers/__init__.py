"""Other judges that give each case a process, each set up to be as fast as it can."""

"""What a journal says of a run, in no particular format."""

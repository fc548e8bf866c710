"""What the authoring tools know about a problem's inputs: their kinds and their domains."""

"""Convert the prose of a statement's Constraints section into a spec's constraints."""

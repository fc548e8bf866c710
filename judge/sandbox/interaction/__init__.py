"""Run two confined programs that talk to each other, each on a launcher of its own."""

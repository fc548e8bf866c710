"""Reading files however they were saved, and writing them safely."""

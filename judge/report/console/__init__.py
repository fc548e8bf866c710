"""Print runs, comparisons and progress to the terminal."""

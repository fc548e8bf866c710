"""Import what a class handed in for one problem: one solution for each student."""

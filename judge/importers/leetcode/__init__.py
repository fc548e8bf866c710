"""LeetCode's problems: pasted with their starter code, or in LeetCodeDataset's files."""

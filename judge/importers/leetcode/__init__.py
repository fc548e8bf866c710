"""Import LeetCode problems, pasted with their starter code or from LeetCodeDataset's files."""

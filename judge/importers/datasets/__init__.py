"""Shared code for importing data sets of Python tasks: HumanEval, MBPP and LeetCodeDataset."""

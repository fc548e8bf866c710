"""What the data sets of tasks with Python assertions, HumanEval and MBPP, have in common."""

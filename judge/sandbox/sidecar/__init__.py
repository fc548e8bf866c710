"""A helper process for trusted code that might hang, crash or use too much memory on its input.

It has limits but is not confined, so a solution's code never runs in it.
"""

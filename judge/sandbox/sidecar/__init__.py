"""A process for trusted code that might hang, crash or swell on what it is given.

It is limited and not confined: a solution's code never runs in it.
"""

"""Run pytest files against a Python solution, with the tests and the solution in two processes.

The two sides take turns on one socket. Plain data crosses by value, and any other object stays
where it is: the other side gets a proxy that holds a handle to it. The tests' side trusts nothing
that it receives.
"""

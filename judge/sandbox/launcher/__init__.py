"""The launcher: a small process that forks a confined child for each job.

A fork costs in proportion to the parent's size, so these modules import next to nothing: no
`typing`, `dataclasses` or `enum`.

A child starts with a copy of the launcher's memory. So no solution, input or answer may ever
enter it: those move between files inside the kernel.
"""

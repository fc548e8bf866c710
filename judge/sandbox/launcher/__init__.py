"""The launcher: a small process that forks once for each batch, and from there for each job.

A fork costs in proportion to the parent's size, so these modules import next to nothing: no
`typing`, `dataclasses` or `enum`. After a fork, both sides pay for each page that they write to,
and Python writes to every object that it uses. So the path of a quick job is kept short, and its
calls are bound beforehand with `partial`.

A child starts with a copy of its parent's memory. So only a batch's own process may hold its
program, and no input or answer may enter either: those move between files inside the kernel.
"""

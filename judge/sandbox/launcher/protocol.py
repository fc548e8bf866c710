"""The messages and descriptors that pass between the judge, a launcher and its children.

The judge sends a launcher its set-up and then batches, each as a length and a marshalled dict. The
launcher answers the set-up, and then each job, with a `HEADER` and the streams that it counts.

A shared batch has one child for all its jobs, and may end after any of them. Its last header is
`DONE`. The judge sends it `ENOUGH` once: after that header, or before it to end the batch early.
"""

import struct

# A child's descriptors, beside 0, 1 and 2. The first five are files that only this child has.
REQUEST = 3
ANSWER = 4
# A program that announces its start writes a byte to READY, and waits for one on PROCEED.
READY = 5
PROCEED = 6
# A shared child does so after each reply too. It knows that it is shared by the first byte that it
# is sent, or, if it does not announce its start, by having these two descriptors at all.
ALONE, SHARED = b".", b"+"

NOT_STOPPED, CPU, WALL, MEMORY, OUTPUT, THREADS, UNNEEDED = range(7)
DISK, FILES, LONG_PATH, UNLISTABLE = range(7, 11)
NOT_STARTED = 255
"""A header's stop code for a job that did not run. The stderr that follows says why."""
FATAL = 254
"""A header's stop code for a launcher that has failed and will exit. The stderr says why."""
DONE = 253
ENOUGH = b"."

# The exit codes of a child that could not start, and has written why to the failure pipe.
SETUP_FAILED, EXEC_FAILED = 125, 126

MAX_THREADS = 512
MAX_DESCRIPTORS = 256

PID = struct.Struct("i")
PAUSED = 0
"""Sent in place of a piped child's pid when it is out of CPU time, and waits to be stopped."""

LENGTH = struct.Struct("I")
HEADER = struct.Struct("iBddqqqqq")  # The streams follow it: stdout, stderr and answer.
"""A result's header: wait status, stop, CPU, wall, memory, output, and three streams' sizes."""

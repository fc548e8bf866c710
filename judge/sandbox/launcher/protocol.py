"""What passes between the judge, a launcher and its children.

The judge sends a launcher its set-up and then batches, each as a length and a marshalled dict.
The launcher answers the set-up, and then each job, with a `HEADER` and the streams that it counts.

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

NOT_STOPPED, CPU, WALL, MEMORY, OUTPUT, THREADS, UNNEEDED, DISK, FILES = range(9)
NOT_STARTED = 255
"""In place of a stop: the job did not run, and its stderr says why."""
FATAL = 254
"""Likewise, and the launcher has given up."""
DONE = 253
ENOUGH = b"."

SETUP_FAILED, EXEC_FAILED = 125, 126
"""How a child exits when it has written to the pipe of failures."""

MAX_THREADS = 512
MAX_DESCRIPTORS = 256

PID = struct.Struct("i")
PAUSED = 0
"""In place of a piped child's pid: it is out of CPU time, and waits for the order to stop."""

LENGTH = struct.Struct("I")
HEADER = struct.Struct("iBddqqqqq")
"""Wait status, stop, CPU, wall, memory, output; and the sizes of stdout, stderr and answer."""

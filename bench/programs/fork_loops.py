"""The floor: for each file of boards, a loop that forks, calls, pipes the answer and waits.

It has no limits, confinement, comparison or report. It holds one board at a time and imports
nothing more, because a larger process forks more slowly.
"""

import os
import sys


def loop(solution_path: str, boards_path: str) -> None:
    with open(solution_path) as source:
        exec(source.read(), globals())
    solve = globals()["BombSweeper"]().winPercentage
    reader, writer = os.pipe()
    with open(boards_path) as boards, open(f"{boards_path}.answers", "wb") as answers:
        for line in boards:
            child = os.fork()
            if not child:
                os.write(writer, b"%r\n" % solve(line.split()))
                os._exit(0)
            if os.waitpid(child, 0)[1]:
                sys.exit("the solution failed")
            answers.write(os.read(reader, 64))


for path in sys.argv[2:]:
    if not os.fork():
        loop(sys.argv[1], path)
        os._exit(0)
sys.exit(sum(os.wait()[1] != 0 for _ in sys.argv[2:]))

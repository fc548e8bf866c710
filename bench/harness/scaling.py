"""Work out how much of a run more cores could not speed up, and what rate they would give."""

from statistics import median

from bench.harness.goals import Figure
from bench.harness.timing import Timing

SERIAL_SHARE = "share of CPU time that cannot be spread over cores"
_CORES = (16, 64)


def serial_share(timing: Timing, cases: int) -> Figure:
    """Return the percentage of the CPU time that the judge's own process takes.

    Its threads share one interpreter lock, so that time cannot be spread over cores.
    """
    share = median(run.own_cpu_seconds / run.cpu_seconds for run in timing.runs)
    own, total = median(run.own_cpu_seconds for run in timing.runs), timing.cpu_seconds
    estimates = ", ".join(
        f"{cases / (total * (share + (1 - share) / cores)):,.0f} on {cores} cores"
        for cores in _CORES
    )
    return Figure(
        100 * share,
        f"CPU time: its own process {own:.2f} s of {total:.1f} s, in a run of "
        f"{timing.seconds:.1f} s; cases/s, estimated by Amdahl's law: {estimates}",
    )

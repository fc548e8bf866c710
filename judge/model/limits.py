"""The resources that one case may use."""

import math
from dataclasses import dataclass, replace

MB = 2**20
WALL_PER_CPU_SECOND = 3
WALL_GRACE_SECONDS = 1
IMPLIED_DISK = 16 * MB
MAX_FILES = 1000
"""The most files and folders that a solution may add to its working folder."""


@dataclass(frozen=True, slots=True)
class Limits:
    time: float = 2.0
    """The limit on CPU time, in seconds."""
    memory: int = 256 * MB
    """The limit on peak resident memory, in bytes."""
    output: int = 16 * MB
    """The limit on stdout, stderr and the answer together, in bytes."""
    disk: int = 0
    """The bytes that a solution may add to its working folder. With 0, it has no such folder."""

    @property
    def wall(self) -> float:
        """The limit on elapsed seconds, which stops a solution that waits without computing."""
        return WALL_PER_CPU_SECOND * self.time + WALL_GRACE_SECONDS

    def scaled(self, factor: float) -> "Limits":
        return replace(self, time=self.time * factor)

    def for_sanitizers(self) -> "Limits":
        """Raise the limits for a sanitized build, which is unoptimised and pads allocations."""
        return replace(self, time=30 * self.time, memory=4 * self.memory + 128 * MB)


TOOL_LIMITS = Limits(time=30, memory=2048 * MB, output=256 * MB)
"""The limits for a compiler. The output limit also applies to each file that it writes."""


def format_seconds(seconds: float) -> str:
    """Format a time as a spec writes it: `500ms`, `2s`."""
    return f"{seconds * 1000:g}ms" if seconds < 1 else f"{seconds:g}s"


def format_bytes(size: int) -> str:
    """Format a size as a spec writes it: `256MB`, `64KB`."""
    return f"{size / MB:g}MB" if size >= MB / 10 else f"{size / 1024:g}KB"


def room_for_answer(size: int) -> int:
    """Return an output limit for answers of up to `size` bytes: twice that, in whole megabytes."""
    return math.ceil(2 * size / MB) * MB

"""The resources that one case may use."""

from dataclasses import dataclass, replace

MB = 2**20
IMPLIED_DISK = 16 * MB
MAX_FILES = 1000
"""How many files and folders a solution may add to its working folder."""


@dataclass(frozen=True, slots=True)
class Limits:
    time: float = 2.0
    """Seconds of CPU time."""
    memory: int = 256 * MB
    """Bytes of peak resident memory."""
    output: int = 16 * MB
    """Bytes of stdout, stderr and answer together."""
    disk: int = 0
    """Bytes that it may add to its working folder. With 0, it has no such folder."""

    @property
    def wall(self) -> float:
        """Seconds after which a solution that is waiting, not computing, is stopped."""
        return 3 * self.time + 1

    def scaled(self, factor: float) -> "Limits":
        return replace(self, time=self.time * factor)

    def for_sanitizers(self) -> "Limits":
        """They keep a margin round each allocation, and hold freed memory back from reuse."""
        return replace(self, time=10 * self.time, memory=4 * self.memory + 128 * MB)


TOOL_LIMITS = Limits(time=30, memory=2048 * MB, output=256 * MB)
"""A compiler's. The output limit also holds for each file that it writes."""


def format_seconds(seconds: float) -> str:
    """Write a time as a spec does: `500ms`, `2s`."""
    return f"{seconds * 1000:g}ms" if seconds < 1 else f"{seconds:g}s"


def format_bytes(size: int) -> str:
    """Write a size as a spec does: `256MB`, `64KB`."""
    return f"{size / MB:g}MB" if size >= MB / 10 else f"{size / 1024:g}KB"

"""Keep a command going when its standard streams are closed, full or no longer read."""

import errno
import io
import os
import select
import sys
from typing import Any


class _Output(io.FileIO):
    """An output file that records its first write error, and then discards all further data."""

    error: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            while not self.error:
                if (written := super().write(data)) is not None:
                    return written
                select.select([], [self], [])  # Another program has made it non-blocking.
        except OSError as error:
            self.error = error
        return len(data)


class StandardStreams:
    """Replaces `sys.stdout` and `sys.stderr`, on creation, with streams that survive errors."""

    def __init__(self) -> None:
        # Fill closed descriptors 0 to 2, or the next file opened would get what is printed.
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            os.set_inheritable(descriptor, True)
        os.close(descriptor)
        self._stdout = _Output(1, "w", closefd=False)
        sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
        sys.stdout = _as_text(self._stdout, sys.stdout)
        sys.stderr = _as_text(_Output(2, "w", closefd=False), sys.stderr)

    def lost_output(self) -> str:
        """Return why writing to stdout failed, or "". A closed pipe (`| head`) does not count."""
        sys.stdout.flush()
        error = self._stdout.error
        if error is None or error.errno == errno.EPIPE:
            return ""
        return f"standard output cannot be written: {error.strerror}"


def _as_text(output: _Output, original: Any) -> io.TextIOWrapper:
    encoding = original.encoding if original else "utf-8"
    buffer = io.BufferedWriter(output)
    return io.TextIOWrapper(buffer, encoding, "backslashreplace", line_buffering=True)

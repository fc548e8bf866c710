"""A case's `files` and `expected_files`: as a job gets them, as reports show them, and compared."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.model.result import DETAIL_LIMIT
from judge.model.text import excerpt, shorten


def with_files(text: str, files: Iterable[tuple[str, str | bytes | Path]]) -> str:
    """Show the start of each file below a text."""
    if not (files := list(files)):
        return text
    share = max(DETAIL_LIMIT // (len(files) + 1), 100)
    parts = [shorten(text, share).removesuffix("\n")] if text else []
    for name, content in files[: DETAIL_LIMIT // share]:
        parts += [f"--- {name} ---", excerpt(_start(content), share).removesuffix("\n")]
    return shorten("\n".join(parts), DETAIL_LIMIT)


def _start(content: str | bytes | Path) -> bytes:
    size = 4 * DETAIL_LIMIT + 4
    if isinstance(content, Path):
        with suppress(OSError), content.open("rb") as file:
            return file.read(size)
        return b""  # Running the case will report this.
    return content[:size] if isinstance(content, bytes) else content[:size].encode(errors="replace")

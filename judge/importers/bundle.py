"""What an importer is asked, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from judge.model.diagnostic import Diagnostic, Location


@dataclass(frozen=True, slots=True)
class Request:
    paths: tuple[Path, ...]
    """As the user typed them. They may not exist, and one may be `-`."""
    samples: Path | None = None


@dataclass(frozen=True, slots=True)
class Bundle:
    """One problem, as the files that it adds to a workspace."""

    id: str
    origin: Location
    """The input that it was made from."""
    files: Mapping[str, bytes | Path]
    """By path in the workspace, with forward slashes.

    A `Path` is copied as a stream, and need only exist until the importer is resumed.
    """
    notes: tuple[Diagnostic, ...] = ()
    """Warnings about what was not converted. One with no location is shown under the id."""


@dataclass(frozen=True, slots=True)
class Omission(Diagnostic):
    """An input that is left out on purpose. It is listed, and does not fail the command."""

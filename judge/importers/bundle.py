"""The importers, what each is asked, and what it gives back."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from judge.model.diagnostic import Diagnostic, Location
from judge.model.source import Source


@dataclass(frozen=True, slots=True)
class ImportRequest:
    paths: tuple[Path, ...]
    """As the user typed them. They may not exist, and one may be `-`."""
    samples: tuple[Path, ...] = ()
    sandbox: str = "auto"
    """How the format's own code is confined, where an import runs any."""
    root: Path = Path()
    """The workspace that the bundles are for. An importer may look at it, and writes nothing."""
    raw: bool = False
    """Whether samples are taken as they stand, even if their code is in Markdown fences."""


@dataclass(frozen=True, slots=True)
class Bundle:
    """One problem, as the files that it adds to a workspace. With no spec, it extends one there."""

    id: str
    origin: Location
    """The input that it was made from."""
    files: Mapping[str, bytes | Path]
    """By path in the workspace, with forward slashes.

    A `Path` is copied as a stream, and need only exist until the importer is resumed.
    """
    notes: tuple[Diagnostic, ...] = ()
    """Warnings about what was not converted. One with no location is shown under the id."""
    fills: tuple[str, ...] = ()
    """Folders of the workspace in which any other file is likely from an earlier import."""


@dataclass(frozen=True, slots=True)
class Omission(Diagnostic):
    """An input that is left out on purpose. It fails the command only if nothing is imported."""


def spec_path(problem_id: str) -> str:
    return f"problems/{problem_id}.yaml"


def program_files(program: Source | None) -> dict[str, bytes]:
    """Lay out one of a problem's own programs, with its companions beside its main file."""
    if program is None:
        return {}
    folder = posixpath.dirname(program.main.name)
    files = {f"problems/{folder}/{file.name}": file.data for file in program.companions}
    return files | {f"problems/{program.main.name}": program.main.data}


@dataclass(frozen=True, slots=True)
class Importer:
    module: str
    """Defines `read`, with the signature of the method below."""
    takes_samples: bool = False

    def read(self, request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
        """Yield a bundle per problem, and a diagnostic per input that gives none."""
        yield from import_module(self.module).read(request)


IMPORTERS = {
    "topcoder": Importer("judge.importers.topcoder.importer"),
    "kattis": Importer("judge.importers.kattis.importer"),
    "leetcode": Importer("judge.importers.leetcode.importer", takes_samples=True),
    "humaneval": Importer("judge.importers.humaneval", takes_samples=True),
    "mbpp": Importer("judge.importers.mbpp", takes_samples=True),
}

"""The interface of an importer: the request that it gets and the bundles that it yields."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from judge.model.diagnostic import Diagnostic, Location
from judge.model.source import Source


@dataclass(frozen=True, slots=True)
class ImportRequest:
    paths: tuple[Path, ...]
    """The input paths as the user typed them. They may not exist, and `-` is standard input."""
    samples: tuple[Path, ...] = ()
    sandbox: str = "auto"
    """The `--sandbox` mode for any imported code that the import has to run."""
    root: Path = Path()
    """The workspace to import into. An importer may read it, but never writes to it."""
    raw: bool = False
    """Whether to import samples verbatim, without extracting code from chat answers."""
    tasks: tuple[str, ...] = ()
    """Globs of the data set's tasks to import. With none, all are."""
    format: str = ""
    """The format's name, for an importer that reads several."""


@dataclass(frozen=True, slots=True)
class Bundle:
    """The files that one problem adds to a workspace. With no spec, the problem must exist."""

    id: str
    origin: Location
    """The input file or record that the problem was imported from."""
    files: Mapping[str, bytes | Path]
    """The content of each file, keyed by its workspace path with forward slashes.

    A `Path` is copied as a stream, and need only exist until the importer is resumed.
    """
    notes: tuple[Diagnostic, ...] = ()
    """Warnings about what was not converted. Those with no location show the problem's id."""
    fills: tuple[str, ...] = ()
    """Workspace folders that the bundle fills; any other file in them draws a warning."""
    older_forms: Mapping[str, bytes] = field(default_factory=dict)
    """What an earlier release wrote for some of `files`. Only `--force` updates such a file."""


@dataclass(frozen=True, slots=True)
class Omission(Diagnostic):
    """Reports an input skipped on purpose. The command fails only if nothing was imported."""


@dataclass(frozen=True, slots=True)
class Note(Diagnostic):
    """A warning about a whole import, and not about one of its problems."""


def spec_path(problem_id: str) -> str:
    return f"problems/{problem_id}.yaml"


def program_files(program: Source | None) -> dict[str, bytes]:
    """Return the files of a checker, interactor or validator, keyed by workspace path."""
    if program is None:
        return {}
    folder = posixpath.dirname(program.main.name)
    files = {f"problems/{folder}/{file.name}": file.data for file in program.companions}
    return files | {f"problems/{program.main.name}": program.main.data}


@dataclass(frozen=True, slots=True)
class Importer:
    """A format that `judge import` reads. Its module is loaded only when it is used."""

    module: str
    """The name of the module that defines this format's `read(request)` function."""
    takes_samples: bool = False

    def read(self, request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
        """Yield a bundle per problem, and a diagnostic per input that cannot be imported."""
        yield from import_module(self.module).read(request)


IMPORTERS = {
    "topcoder": Importer("judge.importers.topcoder.importer"),
    "kattis": Importer("judge.importers.kattis.importer"),
    "polygon": Importer("judge.importers.polygon.importer"),
    "leetcode": Importer("judge.importers.leetcode.importer", takes_samples=True),
    "humaneval": Importer("judge.importers.humaneval", takes_samples=True),
    "mbpp": Importer("judge.importers.mbpp", takes_samples=True),
    **dict.fromkeys(
        ("livecodebench", "apps", "codecontests"),
        Importer("judge.importers.contests.importer", takes_samples=True),
    ),
}

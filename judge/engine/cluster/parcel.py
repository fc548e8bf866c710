"""A batch packed for a worker that does not share the judge's disk."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.batch import Batch
from judge.model.case import Case

_PARCEL_BYTES = 2**25


@dataclass(frozen=True, slots=True, repr=False)
class Parcel:
    batch: Batch
    files: Mapping[Path, bytes]
    """The content of each file that the cases name."""

    def unpack(self, folder: Path) -> Batch:
        """Write the files into `folder`, and return the batch with its cases pointing there."""
        moved = {path: folder / str(number) for number, path in enumerate(self.files)}
        for path, content in self.files.items():
            moved[path].write_bytes(content)
        cases = (
            replace(case, **{field: moved[path] for field, path in _files(case).items()})  # type: ignore[arg-type]
            for case in self.batch.cases
        )
        return replace(self.batch, cases=tuple(cases))


def pack(batch: Batch) -> tuple[Parcel, Batch]:
    """Pack as many of the first cases as make a modest parcel, and return the rest beside it."""
    files: dict[Path, bytes] = {}
    taken = size = 0
    while taken < len(batch.cases) and size < _PARCEL_BYTES:
        for path in _files(batch.cases[taken]).values():
            files[path] = path.read_bytes()
            size += len(files[path])
        taken += 1
    first, rest = batch.cases[:taken], batch.cases[taken:]
    return Parcel(replace(batch, cases=first), files), replace(batch, cases=rest)


def _files(case: Case) -> dict[str, Path]:
    fields = {"input": case.input, "expected": case.expected}
    return {field: value for field, value in fields.items() if isinstance(value, Path)}

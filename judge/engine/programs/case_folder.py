"""The files through which a checker or an interactor gets a case, and answers."""

import shutil
from pathlib import Path

_NEXT_PASS = "nextpass.in"


class CaseFolder:
    """It lasts through a case's passes. A program can have left anything in it, even a link."""

    def __init__(
        self, path: Path, given: bytes | Path, expected: bytes | Path, passes: int
    ) -> None:
        self.input, self.answer, self.feedback = path / "input", path / "answer", path / "feedback"
        self.output = self.feedback / "output"
        self.pass_number, self.passes = 1, passes
        self.feedback.mkdir(parents=True)
        for file, content in ((self.input, given), (self.answer, expected)):
            if isinstance(content, Path):
                shutil.copyfile(content, file)
            else:
                file.write_bytes(content)

    def read(self, name: str) -> bytes | None:
        """Return a file of the feedback folder, if there is one. The output limit bounds it."""
        path = self.feedback / name
        return path.read_bytes() if path.is_file() and not path.is_symlink() else None

    def write_output(self, output: bytes) -> None:
        self.output.unlink(missing_ok=True)
        self.output.write_bytes(output)

    @property
    def has_next_pass(self) -> bool:
        path = self.feedback / _NEXT_PASS
        return path.is_file() and not path.is_symlink()

    def begin_next_pass(self) -> None:
        (self.feedback / _NEXT_PASS).replace(self.input)
        self.pass_number += 1

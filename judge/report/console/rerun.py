"""The shell command that runs one case again."""

import glob
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from judge.journal.records import Invocation
from judge.model.text import one_line


@dataclass(frozen=True, slots=True)
class Rerun:
    """Writes commands that work from the current folder, and leave the run's reports alone."""

    root: Path
    out: Path
    time_scale: float
    sanitize: bool = False

    def command(self, solution_path: str, case: str) -> str:
        invocation = invocation_of(self.root, self.out)
        path = shell_word(nearby(self.root / solution_path))
        end = command_end(invocation, self.time_scale, self.sanitize)
        return f"{command_start(invocation)} {path} --case {case_word(case)} {end}"


def invocation_of(root: Path, out: Path) -> Invocation:
    is_here = root.resolve() == Path.cwd()
    return Invocation(tuple(_program()), "." if is_here else nearby(root), nearby(out))


def command_start(invocation: Invocation) -> str:
    """The page keeps a command's parts apart, so as to store each only once."""
    return " ".join(map(shell_word, [*invocation.program, "run"]))


def case_word(case: str) -> str:
    return shell_word(glob.escape(case))


def command_end(invocation: Invocation, time_scale: float, sanitize: bool) -> str:
    words = ["--root", invocation.root] * (invocation.root != ".")
    words += ["--time-scale", f"{time_scale:g}"] * (time_scale != 1)
    words += ["--sanitize"] * sanitize
    return " ".join(map(shell_word, [*words, "--out", f"{invocation.out}/rerun"]))


def nearby(path: Path) -> str:
    """Write a path from the current folder if it lies below that, and else in full."""
    path = path.absolute()
    if not path.is_relative_to(Path.cwd()):
        return str(path)
    text = str(path.relative_to(Path.cwd()))
    return f"./{text}" if text.startswith("-") else text


def _program() -> list[str]:
    """How to start this very judge: after `make judge`, it is not on the PATH."""
    script = Path(sys.executable).with_name("judge")
    found = shutil.which("judge")
    if found and Path(found).resolve() in (script.resolve(), Path(sys.argv[0]).resolve()):
        return ["judge"]
    if script.is_file():
        return [nearby(script) if script.parent != Path.cwd() else "./judge"]
    return [sys.executable, "-m", "judge"]


def shell_word(word: str) -> str:
    if one_line(word) == word:
        return shlex.quote(word)
    # Only `$'...'` can spell a control character without printing it.
    spelled = (
        chr(byte) if 32 <= byte < 127 and byte not in b"'\\" else f"\\x{byte:02x}"
        for byte in word.encode(errors="surrogateescape")
    )
    return f"$'{''.join(spelled)}'"

"""Build the shell command that runs one solution on one case again."""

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
    """Builds rerun commands that work from the current folder and keep the run's reports."""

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
    """Return the start of a rerun command: the program's name and `run`."""
    return " ".join(map(shell_word, [*invocation.program, "run"]))


def case_word(case: str) -> str:
    return shell_word(glob.escape(case))


def command_end(invocation: Invocation, time_scale: float, sanitize: bool) -> str:
    words = ["--root", invocation.root] if invocation.root != "." else []
    words += ["--time-scale", f"{time_scale:g}"] if time_scale != 1 else []
    words += ["--sanitize"] if sanitize else []
    return " ".join(map(shell_word, [*words, "--out", f"{invocation.out}/rerun"]))


def nearby(path: Path) -> str:
    """Return a path relative to the current folder if it is inside it, or else absolute."""
    path = path.absolute()
    if not path.is_relative_to(Path.cwd()):
        return str(path)
    text = str(path.relative_to(Path.cwd()))
    return f"./{text}" if text.startswith("-") else text


def _program() -> list[str]:
    """Return the command that starts this installation of judge, which may not be on the PATH."""
    script = Path(sys.executable).with_name("judge")
    on_path = shutil.which("judge")
    if on_path and Path(on_path).resolve() in (script.resolve(), Path(sys.argv[0]).resolve()):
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

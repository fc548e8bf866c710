"""Run compilers and the like in confinement."""

import re
import shutil
import signal
from dataclasses import dataclass, field
from pathlib import Path

from judge.languages.language import Said, Tool, TransientCompileError
from judge.model.limits import MB, Limits, format_bytes, format_seconds
from judge.sandbox.program import Execution, Fault, Job, Program, Stop
from judge.sandbox.runner import Sandbox

# The output limit also holds for each file that a compiler writes.
LIMITS = Limits(time=30, memory=2048 * MB, output=256 * MB)
# A compiler's driver reports the signal that ended one of its stages.
_STAGE_TOO_LARGE = re.compile(r"^\S+: .*File size limit exceeded", re.MULTILINE)
_STAGE_KILLED = re.compile("Killed signal terminated program|unable to execute command: Killed")
_DISK_FULL = re.compile("No space left on device|Disk quota exceeded")


class ToolchainError(Exception):
    """A toolchain is there, but does not work. No solution is to blame."""


@dataclass(frozen=True, slots=True)
class ConfinedWorkshop:
    sandbox: Sandbox
    folder: Path
    is_writable: bool = True

    def write(self, name: str, data: bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def run(self, tool: Tool, *arguments: str) -> Said:
        folder = str(self.folder)
        program = Program(
            (*tool.command, *arguments),
            environment=(*tool.environment, ("TMPDIR", folder)),
            directory=folder,
            readable=(*tool.readable, folder),
            writable=(folder,) if self.is_writable else (),
            spawns=self.is_writable,
            reserve=tool.reserve,
        )
        (ending,) = self.sandbox.run(program, LIMITS, [Job()], wants_stdout=False)
        if isinstance(ending, Fault):
            raise ToolchainError(ending.reason)
        text = (ending.stderr + ending.stdout).decode(errors="replace").replace(f"{folder}/", "")
        if not ending.status and not ending.stop:
            return Said(True, text)
        # A source can put any words in the compiler's mouth, so they alone never excuse it.
        if _DISK_FULL.search(text) and shutil.disk_usage(folder).free < LIMITS.output:
            raise ToolchainError(f"the disk that holds {self.folder.parent} is full")
        if mishap := _mishap(ending, text):
            raise TransientCompileError(f"the compiler {mishap}")
        return Said(False, text)


@dataclass(frozen=True, slots=True)
class ReadOnlyWorkshop(ConfinedWorkshop):
    """A finished build. What a tool says of it cannot change, so it is asked only once."""

    is_writable: bool = False
    answers: dict[tuple[Tool, tuple[str, ...]], Said] = field(default_factory=dict)

    def run(self, tool: Tool, *arguments: str) -> Said:
        if (tool, arguments) not in self.answers:
            try:
                said = ConfinedWorkshop.run(self, tool, *arguments)
            except (TransientCompileError, ToolchainError):
                said = Said(False, "")
            self.answers[tool, arguments] = said
        return self.answers[tool, arguments]


def _mishap(ending: Execution, text: str) -> str:
    if ending.stop in (Stop.CPU, Stop.WALL) or ending.cpu > LIMITS.time:
        return f"took more than {format_seconds(LIMITS.time)}"
    if ending.stop is Stop.MEMORY:
        return f"used more than {format_bytes(LIMITS.memory)}"
    if ending.stop is Stop.OUTPUT or _STAGE_TOO_LARGE.search(text):
        return f"wrote more than {format_bytes(LIMITS.output)}"
    if ending.status == -signal.SIGKILL or _STAGE_KILLED.search(text):
        return "was killed, perhaps for want of memory"
    return "ran out of disk space" if _DISK_FULL.search(text) else ""

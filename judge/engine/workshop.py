"""Run compilers and the like in confinement."""

import re
import signal
from dataclasses import dataclass
from pathlib import Path

from judge.languages.language import Said, Tool, TransientCompileError
from judge.model.limits import MB, Limits, format_bytes, format_seconds
from judge.sandbox.program import Execution, Fault, Job, Program, Stop
from judge.sandbox.runner import Sandbox

# The output limit also holds for each file that a compiler writes.
LIMITS = Limits(time=30, memory=2048 * MB, output=256 * MB)
# A compiler's driver reports the signal that ended one of its stages.
_STAGE_TOO_LARGE = re.compile(r"^\S+: .*File size limit exceeded", re.MULTILINE)
_MACHINE_FAULT = re.compile(
    r"^(?!\s).*(?:No space left on device|Disk quota exceeded|Killed signal terminated).*", re.M
)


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
        if ending.status or ending.stop:
            if breach := _breach(ending, text):
                raise TransientCompileError(f"the compiler {breach}")
            if ending.status == -signal.SIGKILL:
                raise ToolchainError(f"{tool.command[0]} was killed")
            # A source can put any words in an error of its own, but not on the compiler's behalf.
            if (fault := _MACHINE_FAULT.search(text)) and not _quotes_source(fault[0]):
                raise ToolchainError(fault[0])
        return Said(not ending.status and not ending.stop, text)


def _breach(ending: Execution, text: str) -> str:
    if ending.stop in (Stop.CPU, Stop.WALL) or ending.cpu > LIMITS.time:
        return f"took more than {format_seconds(LIMITS.time)}"
    if ending.stop is Stop.MEMORY:
        return f"used more than {format_bytes(LIMITS.memory)}"
    if ending.stop is Stop.OUTPUT or _STAGE_TOO_LARGE.search(text):
        return f"wrote more than {format_bytes(LIMITS.output)}"
    return ""


def _quotes_source(line: str) -> bool:
    return bool(re.search(r":\d+(?::\d+)?: (?:error|warning|note): (?!error while writing)", line))

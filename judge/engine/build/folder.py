"""Run compilers and other tools confined to a build folder."""

import re
import shutil
import signal
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from judge.languages.language import Precompilation, Tool, ToolOutput, TransientCompileError
from judge.model.diagnostic import JudgeError
from judge.model.limits import TOOL_LIMITS, Limits, format_bytes, format_seconds
from judge.sandbox.program import Execution, Job, Program, StartFailure, Stop
from judge.sandbox.resource_limits import limit_met, may_be_machines_doing, with_limits
from judge.sandbox.runner import Sandbox

# A compiler's driver reports the signal that ended one of its stages.
_STAGE_TOO_LARGE = re.compile(r"^\S+: .*File size limit exceeded", re.MULTILINE)
_STAGE_KILLED = re.compile("Killed signal terminated program|unable to execute command: Killed")
_STAGE_CRASHED = re.compile("terminated program|terminated with signal|failed due to signal")
_DISK_FULL = re.compile("No space left on device|Disk quota exceeded")


class ConfinedFolder:
    """A `BuildFolder` whose tools run in a sandbox. It records the outside files they read."""

    is_writable = True

    def __init__(self, sandbox: Sandbox, path: Path) -> None:
        self.sandbox, self.path = sandbox, path
        self.paths_read: set[str] = set()
        self.is_transient = False
        self.also_readable: set[str] = set()

    def note_read(self, paths: Iterable[str]) -> None:
        self.paths_read.update(paths)

    def mark_transient(self) -> None:
        self.is_transient = True

    def precompiled(self, wanted: Precompilation) -> Path | None:
        return None

    def ask(self, server: Tool, request: bytes) -> bytes | None:
        return None

    def write(self, name: str, data: bytes) -> None:
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def run_program(self, program: Program, limits: Limits, stdin: bytes) -> Execution:
        (execution,) = self.sandbox.run(program, limits, [Job(stdin=stdin)], wants_stdout=False)
        if isinstance(execution, StartFailure):
            raise JudgeError(with_limits(execution.reason))
        return execution

    def run(self, tool: Tool, *arguments: str) -> ToolOutput:
        folder = str(self.path)
        program = Program(
            (*tool.command, *arguments),
            environment=(*tool.environment, ("TMPDIR", folder)),
            directory=str(self.path / tool.directory),
            readable=(*tool.readable, *self.also_readable, folder),
            writable=(folder,) if self.is_writable else (),
            spawns=self.is_writable,
            reserve=tool.reserve,
        )
        execution = self.run_program(program, TOOL_LIMITS, b"")
        output = execution.stderr + execution.stdout
        text = output.decode(errors="replace").replace(f"{folder}/", "")
        if not execution.status and not execution.stop:
            return ToolOutput(True, text)
        # `#error` lets a source print any text, so the message alone cannot decide the cause.
        if _DISK_FULL.search(text) and shutil.disk_usage(folder).free < TOOL_LIMITS.output:
            raise JudgeError(f"the disk that holds {self.path.parent} is full")
        if limit := limit_met(execution, text, program, TOOL_LIMITS):
            raise JudgeError(f"the compiler could not run: {limit}")
        if execution.status == -signal.SIGKILL and not execution.stop:
            raise JudgeError(with_limits("the compiler was killed"))
        if cause := _exhausted_resource(execution, text):
            raise TransientCompileError(f"the compiler {cause}")
        has_crashed = execution.status < 0 or _STAGE_CRASHED.search(text)
        if has_crashed or may_be_machines_doing(execution, text):
            self.mark_transient()
        return ToolOutput(False, text)


class FinishedFolder(ConfinedFolder):
    """The read-only folder of a cached build. It never changes, so tools' output is cached."""

    is_writable = False

    def __init__(self, sandbox: Sandbox, path: Path) -> None:
        super().__init__(sandbox, path)
        self._cached_run = lru_cache(maxsize=64)(super().run)

    def run(self, tool: Tool, *arguments: str) -> ToolOutput:
        try:
            return self._cached_run(tool, *arguments)
        except (TransientCompileError, JudgeError):
            return ToolOutput(False, "")


def _exhausted_resource(execution: Execution, text: str) -> str:
    if execution.stop in (Stop.CPU, Stop.WALL) or execution.cpu > TOOL_LIMITS.time:
        return f"took more than {format_seconds(TOOL_LIMITS.time)}"
    if execution.stop is Stop.MEMORY:
        return f"used more than {format_bytes(TOOL_LIMITS.memory)}"
    if execution.stop is Stop.OUTPUT or _STAGE_TOO_LARGE.search(text):
        return f"wrote more than {format_bytes(TOOL_LIMITS.output)}"
    if _STAGE_KILLED.search(text):
        return "was killed, perhaps for want of memory"
    return "ran out of disk space" if _DISK_FULL.search(text) else ""

"""The processes and builds that one worker keeps warm between batches."""

from judge.engine.build.attempts import BuildAttempts
from judge.engine.build.builder import Builder
from judge.engine.encoded_inputs import EncodedInputs
from judge.engine.programs.checker import Checkers
from judge.engine.programs.own_programs import OwnPrograms
from judge.hooks.runner import WarmHooks
from judge.model.problem import ProblemSpec
from judge.sandbox.confinement import Confinement
from judge.sandbox.runner import Sandbox


class Toolbox:
    """All that a `Runner` needs to build a solution, run it, and check its answers."""

    def __init__(
        self, confinement: Confinement, attempts: BuildAttempts, core: int | None = None
    ) -> None:
        self.sandbox = Sandbox(confinement, core)
        # Compilers and checkers have a second sandbox, as a checker runs in the middle of a batch.
        self.tool_sandbox = Sandbox(confinement)
        self.builder = Builder(self.tool_sandbox, attempts)
        self.programs = OwnPrograms(self.tool_sandbox, self.builder)
        self.checkers = Checkers(self.programs)
        self.hooks = WarmHooks()
        self.inputs = EncodedInputs()

    def begin_batch(self, problem: ProblemSpec) -> None:
        """Block access to the problem's denied paths, and reset the record of files read."""
        for sandbox in (self.sandbox, self.tool_sandbox):
            sandbox.deny_also(problem.denied_paths)
        self.builder.files_read.clear()
        self.programs.forget_builds()
        self.hooks.begin_batch()

    def abort(self) -> None:
        """Kill every process that these tools started. Thread-safe."""
        for part in (self.sandbox, self.tool_sandbox, self.builder, self.hooks):
            part.abort()

    def close(self) -> None:
        for part in (self.sandbox, self.tool_sandbox, self.builder, self.programs, self.hooks):
            part.close()

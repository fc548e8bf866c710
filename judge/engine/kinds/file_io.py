"""Judge programs that read their input from a named file, and write their answer to another."""

from dataclasses import replace

from judge.engine.build.builder import Build
from judge.engine.kinds.stdio import StdioRunner
from judge.engine.ruling import Ruling
from judge.files.reading import case_data
from judge.model.kinds import FileIo
from judge.model.result import Result
from judge.model.suite import Case
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, Job, StartFailure


class FileIoRunner(StdioRunner):
    """Judges a problem with `io`. The output file takes the place of stdout in the execution."""

    kind: FileIo

    def job(self, case: Case) -> Job:
        given, kind = case_data(case.input), self.kind
        return Job(
            stdin=given if kind.is_optional or not kind.input else b"",
            files=((kind.input, given),) if kind.input else (),
            wanted_files=(kind.output,) if kind.output else (),
        )

    def judge(self, build: Build, case: Case, ending: Execution | StartFailure) -> Result:
        if isinstance(ending, StartFailure) or not (self.kind.output and ending.files):
            return super().judge(build, case, ending)
        *expected_files, written = ending.files
        execution = replace(ending, files=tuple(expected_files))
        answer = written if isinstance(written, bytes) else b""
        if self.kind.is_optional and not answer:
            return super().judge(build, case, execution)
        execution = replace(execution, stdout=answer, stderr=ending.stdout + ending.stderr)
        if isinstance(written, bytes):
            return super().judge(build, case, execution)
        # `written` says why there is no file. A crash is the better explanation of that.
        reply, ruling = self.rule(build, case, execution)
        if ruling.verdict is Verdict.AC:
            remark = ", and 'io' makes it the answer, not stdout" if ending.stdout else ""
            ruling = Ruling(Verdict.WA, f"the file {self.kind.output} {written!s}{remark}")
        return self.result_of(case, execution, reply, ruling)

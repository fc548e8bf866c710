"""Write the journal and the CSV reports of a loose file's run, for `judge test --out`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.engine.pool import WorkerPool
from judge.journal.file import JournalWriter
from judge.judging.options import Options
from judge.judging.records import record_suite
from judge.judging.run import header_of
from judge.model.result import Result
from judge.model.suite import Suite
from judge.report.folder import ReportFolder
from judge.workspace.load import Workspace


def write_reports(
    suite: Suite, results: Sequence[Result], pool: WorkerPool, options: Options
) -> list[Path]:
    """Write the reports on the cases that have an answer, and return their paths."""
    suite = replace(suite, cases=tuple(case for case in suite.cases if not case.lacks_answer))
    answered = {case.id for case in suite.cases}
    host = pool.describe([suite.solutions[0].language_key])
    header = header_of(host, pool, Workspace(options.root, (suite,)), options)
    with ReportFolder(options.out) as folder:
        folder.clear(options.formats)
        with JournalWriter(folder.journal_path, header, [record_suite(suite)], ()) as writer:
            writer.append([result for result in results if result.case in answered])
            journal = writer.finish(complete=True)
        return folder.write(journal, options.formats)

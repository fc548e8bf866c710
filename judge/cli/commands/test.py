"""`judge test`: judge a file where it lies, with no workspace and no spec."""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from judge.cli import options
from judge.cli.output import tell
from judge.judging.options import Options
from judge.loose import console
from judge.loose.problem import LooseProblem, Rules, load_loose
from judge.loose.run import exit_code_of, results_in_order
from judge.model.diagnostic import InputError
from judge.model.file_names import check_file_name
from judge.model.kinds import FileIo
from judge.model.verdict import ExitCode

_WATCH_SECONDS = 0.2
_PATH = click.Path(path_type=Path, readable=False)


@click.command("test")
@click.argument("file", type=_PATH)
@click.argument("paths", nargs=-1, type=_PATH, metavar="[CASES]...")
@click.option(
    "--tolerance",
    type=options.FiniteRange(0, 1e100),
    metavar="X",
    help="The absolute or relative error allowed in each number.",
)
@click.option("--time-limit", metavar="TIME", help="The CPU time for each case, as 2s or 500ms.")
@click.option("--checker", type=_PATH, metavar="FILE", help="A testlib or Kattis checker.")
@click.option(
    "--io",
    nargs=2,
    metavar="INPUT OUTPUT",
    help="The files that it reads and writes, if its code does not show them.",
)
@options.sanitize
@options.sandbox
@click.option("--watch", is_flag=True, help="Run again after every save.")
@click.option("--out", type=_PATH, metavar="DIR", help="Write the CSV reports there.")
def command(
    file: Path,
    paths: tuple[Path, ...],
    tolerance: float | None,
    time_limit: str | None,
    checker: Path | None,
    io: tuple[str, str] | None,
    sanitize: bool,
    sandbox: str,
    watch: bool,
    out: Path | None,
) -> None:
    """Judge a file where it lies, on the cases beside it.

    CASES is a folder or a zip of inputs and answers, a Competitive Companion file, a pasted
    statement, a YAML file of cases, or a pytest file.
    """
    seconds = None if time_limit is None else _seconds(time_limit)
    rules = Rules(tolerance, seconds, checker, _file_io(*io) if io else None)
    asked = Options(root=file.parent, out=out or Path(), sanitize=sanitize, sandbox=sandbox)

    def run(watched: Callable[[LooseProblem], object] = id) -> ExitCode:
        with ExitStack() as cleanup:
            watched(problem := load_loose(file, paths, rules, cleanup))
            return _judge(problem, asked, writes_reports=out is not None)

    if watch:
        _run_on_every_save(run, [file, file.parent, *paths, *filter(None, [checker])])
    raise SystemExit(run())


def _seconds(text: str) -> float:
    from judge.workspace.spec.limits import read_seconds
    from judge.workspace.yaml.data import DataTree

    try:
        return read_seconds(DataTree(text, "--time-limit").root)
    except InputError as error:
        raise InputError(f"--time-limit: {error.message}", help=error.help) from None


def _file_io(given: str, written: str) -> FileIo:
    for name in (given, written):
        check_file_name(name, (given, written), "--io", None)
    if given == written:
        raise InputError("the input and the output, under --io, cannot be the same file")
    return FileIo(given, written)


def _judge(problem: LooseProblem, asked: Options, writes_reports: bool) -> ExitCode:
    suite = asked.prepare(problem.suite)
    console.print_start(problem)
    with asked.open_pool(problem.denied_paths) as pool:
        with closing(results_in_order(pool, suite)) as arriving:
            results = console.print_results(problem, arriving)
        tell(pool.describe().warnings)
        if writes_reports:
            from judge.loose.reports import write_reports

            console.print_written(write_reports(suite, results, pool, asked))
    return exit_code_of(results)


def _run_on_every_save(
    run: Callable[[Callable[[LooseProblem], object]], ExitCode], named: list[Path]
) -> None:
    """Run, and run again whenever a file that the run used or a folder of cases changes."""
    states: dict[Path, object] = {}

    def watch(problem: LooseProblem) -> None:
        # A zip's cases are in a folder that goes when the run ends.
        has_zip = any(place.suffix.lower() == ".zip" for place in problem.places)
        lasting = [] if has_zip else problem.case_files
        states.update(_states([*problem.source_files, *problem.places, *lasting]) | states)

    while True:
        states.clear()
        states.update(_states(named))
        try:
            run(watch)
        except InputError as error:
            tell([error.diagnostic])
        click.echo("\nWatching for changes. Ctrl-C stops.", err=True)
        while _states(states) == states:
            time.sleep(_WATCH_SECONDS)


def _states(paths: Iterable[Path]) -> dict[Path, object]:
    """Return each path's time of change, or None if it does not exist."""
    states: dict[Path, object] = dict.fromkeys(paths)
    for path in states:
        with suppress(OSError):
            states[path] = os.stat(path).st_ctime_ns
    return states

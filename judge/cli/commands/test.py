"""`judge test`: judge a file where it lies, with no workspace and no spec."""

from pathlib import Path

import click

from judge.cli import options
from judge.cli.output import tell
from judge.engine.build.python_compiler import start_compiler_early
from judge.model.diagnostic import InputError
from judge.model.file_names import check_file_name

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
    if file.suffix == ".py":
        start_compiler_early()
    # The engine is imported only now, while that process starts.
    from judge.judging.options import Options
    from judge.loose.problem import Rules
    from judge.loose.run import LooseRun
    from judge.model.kinds import FileIo

    seconds = None if time_limit is None else _seconds(time_limit)
    rules = Rules(tolerance, seconds, checker, FileIo(*_checked(io)) if io else None)
    asked = Options(root=file.parent, out=out or Path(), sanitize=sanitize, sandbox=sandbox)
    run = LooseRun(file, paths, rules, asked, writes_reports=out is not None, tell=tell)
    raise SystemExit(run.on_every_save() if watch else run.once())


def _seconds(text: str) -> float:
    from judge.workspace.spec.limits import read_seconds
    from judge.workspace.yaml.data import DataTree

    try:
        return read_seconds(DataTree(text, "--time-limit").root)
    except InputError as error:
        raise InputError(f"--time-limit: {error.message}", help=error.help) from None


def _checked(io: tuple[str, str]) -> tuple[str, str]:
    for name in io:
        check_file_name(name, io, "--io", None)
    if io[0] == io[1]:
        raise InputError("the input and the output, under --io, cannot be the same file")
    return io

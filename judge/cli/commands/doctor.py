"""`judge doctor`."""

import click

from judge.engine.doctor import try_languages, try_layers
from judge.engine.pool import WorkerPool
from judge.model.text import one_line
from judge.model.verdict import ExitCode


@click.command("doctor")
def command() -> None:
    """Try the confinement and the toolchains here.

    Exits with 1 if something that this machine has does not work.
    """

    has_failed = False
    with WorkerPool(jobs=1) as pool:
        for title, try_all in (("Confinement", try_layers), ("Languages", try_languages)):
            click.echo(title)
            for trial in try_all(pool):
                mark = "ok" if trial.works else "FAILED" if trial.has_failed else "missing"
                click.echo(one_line(f"  {mark:<8} {trial.subject:<11} {trial.detail}"))
                has_failed |= trial.has_failed
    raise SystemExit(ExitCode.UNEXPECTED if has_failed else ExitCode.OK)

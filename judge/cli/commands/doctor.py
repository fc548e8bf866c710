"""`judge doctor`: test this machine's confinement and toolchains."""

from contextlib import suppress

import click

from judge.cli.output import tell
from judge.engine.doctor.trials import try_languages, try_layers
from judge.engine.pool import WorkerPool
from judge.languages.catalogue import BUILT_IN
from judge.model.diagnostic import Diagnostics, InputError
from judge.model.text import one_line
from judge.model.verdict import ExitCode
from judge.workspace.discovery.targets import find_root
from judge.workspace.language_entries import read_languages


@click.command("doctor")
def command() -> None:
    """Try the confinement and the toolchains here.

    In a workspace, the entries of its languages.yaml are tried too.

    Exits with 1 if something that this machine has does not work.
    """
    catalogue, diagnostics = BUILT_IN, Diagnostics()
    with suppress(InputError):  # `doctor` also works outside a workspace.
        catalogue, _ = read_languages(find_root(None), diagnostics)
    tell(diagnostics)
    has_failed = bool(diagnostics.errors)
    with WorkerPool.local(jobs=1) as pool:
        sections = {"Confinement": try_layers(pool), "Languages": try_languages(pool, catalogue)}
        for title, trials in sections.items():
            click.echo(title)
            for trial in trials:
                mark = "ok" if trial.works else "FAILED" if trial.has_failed else "missing"
                click.echo(one_line(f"  {mark:<8} {trial.subject:<11} {trial.detail}"))
                has_failed |= trial.has_failed
    raise SystemExit(ExitCode.UNEXPECTED if has_failed else ExitCode.OK)

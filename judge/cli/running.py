"""A run as the terminal sees it, once or after every save."""

from dataclasses import replace

import click

from judge.api.judging import NOTHING_JUDGED, judge_workspace, load_workspace
from judge.api.options import Options
from judge.model.diagnostic import InputError
from judge.model.verdict import ExitCode
from judge.report.console import print_run
from judge.report.github import publish

_WATCHED = ("problems", "testcases", "solutions")


def run_once(options: Options) -> ExitCode:
    workspace = load_workspace(options)
    for warning in workspace.warnings:
        _warn(str(warning))
    for error in workspace.errors + workspace.hook_errors:
        click.echo(str(error), err=True)
    run = judge_workspace(workspace, options, _warn, shows_progress=True)
    publish(run.journal, options.root)
    print_run(run.journal, root=options.root, out=options.out, written=run.written)
    if NOTHING_JUDGED in run.errors:
        click.echo(str(NOTHING_JUDGED), err=True)
    return run.exit_code


def run_on_every_save(options: Options) -> ExitCode:
    from watchfiles import watch

    folders = [options.root / name for name in _WATCHED]
    for folder in folders:
        folder.mkdir(exist_ok=True)
    # The watch is running before the first run starts, so a save during a run is not missed.
    saves = watch(*folders, rust_timeout=200, yield_on_timeout=True)
    for number, changes in enumerate(saves):
        if number and not changes:
            continue
        try:
            code = run_once(replace(options, changed=True))
        except InputError as error:
            click.echo(str(error), err=True)
        else:
            if code in (ExitCode.INTERRUPTED, ExitCode.TERMINATED):
                return code
        click.echo("\nWatching for changes. Ctrl-C stops.", err=True)
    return ExitCode.INTERRUPTED


def _warn(text: str) -> None:
    click.echo(f"warning: {text}", err=True)

"""A run as the terminal sees it, once or after every save."""

from dataclasses import replace

import click

from judge.api.judging import judge_workspace, load_workspace, require_solutions
from judge.api.options import Options
from judge.cli.messages import complain, tell_faults, warn
from judge.model.diagnostic import InputError
from judge.model.verdict import ExitCode
from judge.report.console import print_run
from judge.report.github import publish

_WATCHED = ("problems", "testcases", "solutions")


def run_once(options: Options) -> ExitCode:
    workspace = load_workspace(options)
    tell_faults(workspace)
    require_solutions(workspace)
    run = judge_workspace(workspace, options, warn, shows_progress=True)
    publish(run.journal, options.root)
    print_run(run.journal, root=options.root, out=options.out, written=run.written)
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
            complain([error.diagnostic])
        else:
            if code in (ExitCode.INTERRUPTED, ExitCode.TERMINATED):
                return code
        click.echo("\nWatching for changes. Ctrl-C stops.", err=True)
    return ExitCode.INTERRUPTED

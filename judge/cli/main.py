"""The `judge` command: it finds its subcommands, and turns their errors into exit codes."""

import atexit
import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from judge import __version__
from judge.cli import commands


class Commands(click.Group):
    """Each module of `judge.cli.commands` is a command, loaded when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        files = os.listdir(commands.__path__[0])
        return sorted(file[:-3].rstrip("_") for file in files if file[0] != "_" and ".py" in file)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        # A trailing underscore keeps a module's name clear of Python's own words.
        module = cmd_name + "_" if cmd_name in ("import", "list") else cmd_name
        command: click.Command = import_module(f"{commands.__name__}.{module}").command
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Commands make many objects and few cycles: searching for them, during a run and at its
        # end, would take a tenth of the judge's time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        from judge.hooks.runner import HookError
        from judge.model.diagnostic import InputError
        from judge.model.verdict import ExitCode

        signal.signal(signal.SIGTERM, lambda *_: sys.exit(ExitCode.TERMINATED))
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(ExitCode.INTERRUPTED)
        except (InputError, HookError) as error:
            click.echo(str(error.diagnostic), err=True)
            ctx.exit(ExitCode.BAD_INPUT if isinstance(error, InputError) else ExitCode.JUDGE_ERROR)


# Given a width, click does not load `shutil`, and three compressors with it, to find one.
@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 79}
)
@click.version_option(__version__, prog_name="judge", message="%(prog)s %(version)s")
def main() -> None:
    """Run solutions against testcases, and report which are right and how fast they are."""

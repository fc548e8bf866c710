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
from judge.cli.streams import StandardStreams

# The summaries are listed here so that `judge --help` imports no command.
COMMANDS = {
    "check": "Say whether problems are sound, and suggest their time limits.",
    "compare": "Show what changed between two runs.",
    "doctor": "Try the confinement and the toolchains here.",
    "export": "Write problems as packages for Kattis and DOMjudge.",
    "generate": "Write generated cases, with the reference's answers.",
    "growth": "Estimate how solutions' times grow with the input.",
    "import": "Bring in problems from another format.",
    "init": "Make a workspace.",
    "list": "Show the problems, cases and solutions, and their errors.",
    "mutate": "Show the slips in the reference that no case would catch.",
    "new": "Write a stub solution.",
    "report": "Rebuild reports from a run's journal, running nothing.",
    "run": "Judge solutions and write the reports.",
    "stress": "Find and shrink an input on which a solution fails.",
    "test": "Judge a file where it lies, on the cases beside it.",
    "time": "Rank solutions by runtime, or compare them with a git revision.",
    "try": "Run one solution on an input of your own.",
}


class Commands(click.Group):
    """The click group that imports each subcommand from `judge.cli.commands` on demand."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # A trailing underscore avoids Python's keywords and built-in names.
        module = cmd_name + "_" if cmd_name in ("import", "list", "try") else cmd_name
        command: click.Command = import_module(f"judge.cli.commands.{module}").command
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Commands make many objects and few cycles. Garbage collection, during a run and at exit,
        # would take a tenth of the judge's time.
        gc.set_threshold(2_000_000)
        atexit.register(gc.freeze)
        # No command needs NumPy's threads, and OpenBLAS raises SIGINT if it is refused one.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        streams = StandardStreams()
        try:
            return super().main(*args, **kwargs)
        except SystemExit as ending:
            if not (message := streams.lost_output()):
                raise
            from judge.model.verdict import ExitCode

            click.echo(message, err=True)
            sys.exit(max(int(ending.code or 0), ExitCode.BAD_INPUT))

    def invoke(self, ctx: click.Context) -> Any:
        from judge.model.diagnostic import DiagnosticError
        from judge.model.verdict import ExitCode
        from judge.sandbox.resource_limits import allow_many_files, describe_failure, is_shortage

        allow_many_files()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(ExitCode.TERMINATED))
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(ExitCode.INTERRUPTED)
        except DiagnosticError as error:
            click.echo(describe_failure(error), err=True)
            ctx.exit(error.severity.value)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception as error:
            # Left to Python, this would exit with 1, which says that a solution failed.
            if not is_shortage(error):
                sys.excepthook(type(error), error, error.__traceback__)
            click.echo(describe_failure(error), err=True)
            ctx.exit(ExitCode.JUDGE_ERROR)


# With `terminal_width` set, click does not import `shutil` and its three compression modules.
@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 79}
)
@click.version_option(__version__, prog_name="judge", message="%(prog)s %(version)s")
def main() -> None:
    """Run solutions against testcases, and report which are right and how fast they are."""

"""Run the benchmarks and print their tables as Markdown."""

import compileall
import os
import random
import signal
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bench import machine, tables
from bench.benchmarks import (
    builds,
    commands,
    dataset,
    dataset_plus,
    interaction,
    isolation,
    judge_time,
    languages,
    library,
    minesweeper,
    mutants,
    pytest_files,
    sizes,
    throughput,
)
from bench.harness.goals import Gap, NotMeasuredError, Outcome, Row, WrongRunError
from bench.harness.setup import ROOT, Benchmark, Setup
from bench.harness.timing import WORKERS, Timing

BENCHMARKS = {
    "floor": throughput.FLOOR,
    "peers": throughput.PEERS,
    "cpp": languages.CPP,
    "java": languages.JAVA,
    "javascript": languages.JAVASCRIPT,
    "edit": builds.EDITED,
    "edit_go": builds.EDITED_GO,
    "edit_rust": builds.EDITED_RUST,
    "many_cpp": builds.MANY_CPP,
    "many_java": builds.MANY_JAVA,
    "time_ms": throughput.REPORTED_TIME,
    "interaction": interaction.EXCHANGES,
    "test_files": pytest_files.TEST_FILES,
    "mutants": mutants.MUTANTS,
    "humaneval": dataset.HUMANEVAL,
    "humaneval_plus": dataset_plus.HUMANEVAL_PLUS,
    "engine": library.ENGINE,
    "shared_engine": library.SHARED_ENGINE,
    "livecodebench": library.STDIN_ENGINE,
    "shared_python": isolation.PYTHON,
    "shared_java": isolation.JAVA,
    "shared_javascript": isolation.JAVASCRIPT,
    "record": library.RECORD,
    "engine_growth": library.GROWTH,
    "startup": commands.STARTUP,
    "loose_file": commands.LOOSE_FILE,
    "million": commands.MILLION,
    "answers": sizes.ANSWERS,
    "unordered": sizes.UNORDERED,
    "loading": sizes.LOADING,
    "time_python": judge_time.PYTHON,
    "time_cpp": judge_time.CPP,
    "time_simulated": judge_time.SIMULATED,
    "minesweeper": minesweeper.REFERENCE,
}


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--only",
    type=click.Choice(list(BENCHMARKS)),
    multiple=True,
    help="Run this benchmark alone. May be repeated.",
)
@click.option("--quick", is_flag=True, help="Small counts, to try the benchmarks themselves.")
@click.option("--seed", type=int, help="The seed for the workloads. Random by default.")
@click.option(
    "--humaneval-plus",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="HumanEvalPlus.jsonl.gz, without which its rows are not measured.",
)
@click.option(
    "--livecodebench",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A checkout of LiveCodeBench's harness, without which its rows are not measured.",
)
def main(
    only: tuple[str, ...],
    quick: bool,
    seed: int | None,
    humaneval_plus: Path | None,
    livecodebench: Path | None,
) -> None:
    """Measure the judge beside the floor and its peers. Exit with 1 if a run goes wrong."""
    if sys.platform != "linux":
        raise click.ClickException("the benchmarks need Linux, as the judge's confinement does")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    seed = random.randrange(10**6) if seed is None else seed
    _equalise_conditions()
    facts = {**machine.describe(), "Seed": str(seed)}
    rows: list[Row] = []
    timings: dict[str, list[Timing]] = {}
    for name, benchmark in BENCHMARKS.items():
        if only and name not in only:
            continue
        click.echo(name, err=True)
        start = time.monotonic()
        with TemporaryDirectory(prefix="judge-bench-") as folder:
            setup = Setup(Path(folder), seed, quick, humaneval_plus, livecodebench)
            its_rows = list(map(Row, benchmark.goals, _outcomes(benchmark, setup)))
        click.echo(f"{name} took {time.monotonic() - start:.0f} s", err=True)
        click.echo(f"{tables.figures(its_rows, quick)}\n", err=True)
        rows += its_rows
        timings[name] = setup.timings
    click.echo(tables.document(rows, timings, facts, quick))
    sys.exit(any(row.has_failed for row in rows))


def _equalise_conditions() -> None:
    # Spare cores would help whichever command has the most work outside its workers.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:WORKERS])
    # pip byte-compiles the peers but not an editable judge, and pytest caches rewritten tests.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    compileall.compile_dir(ROOT / "judge", quiet=2)


def _outcomes(benchmark: Benchmark, setup: Setup) -> list[Outcome]:
    try:
        return benchmark.measure(setup)
    except (NotMeasuredError, WrongRunError) as error:
        click.echo(f"  {error}", err=True)
        gap = Gap(str(error).splitlines()[0], is_failure=isinstance(error, WrongRunError))
        return [gap for _ in benchmark.goals]


if __name__ == "__main__":
    main()

"""`judge doctor`."""

import click


@click.command("doctor")
def command() -> None:
    """Try the confinement and the toolchains here.

    Exits with 1 if something that this machine has does not work.
    """
    from judge.engine.probes import try_layers
    from judge.engine.selftest import try_languages
    from judge.model.text import one_line
    from judge.model.verdict import ExitCode
    from judge.sandbox.confinement import Confinement

    marks = []

    def tell(works: bool, is_present: bool, subject: str, detail: str) -> None:
        marks.append("ok" if works else "FAILED" if is_present else "missing")
        click.echo(one_line(f"  {marks[-1]:<8} {subject:<11} {detail}"))

    confinement = Confinement.detect()
    click.echo("Confinement")
    for probe in try_layers(confinement):
        outcome = f"a solution {'cannot' if probe.stopped else 'can'} {probe.action}"
        detail = f"trying to {probe.action}: {probe.fault}" if probe.fault else outcome
        tell(probe.stopped, probe.layer in confinement.layers, probe.layer, detail)
    click.echo("Languages")
    for trial in try_languages(confinement):
        detail = ": ".join(filter(None, (trial.toolchain, trial.fault)))
        tell(not trial.fault, trial.toolchain is not None, trial.language, detail)
    raise SystemExit(ExitCode.UNEXPECTED if "FAILED" in marks else ExitCode.OK)

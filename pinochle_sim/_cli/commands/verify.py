"""`pinsim verify`."""

from typer import Exit

from pinochle_sim._cli.options import AnyRun, Json


def verify(
    run: AnyRun,
    json: Json = False,
) -> None:
    """Check every part of a run against its manifest, and the manifest's counts against them."""
    from pinochle_sim._cli import display
    from pinochle_sim._cli.printing import verify as printing
    from pinochle_sim._cli.progress import Meter
    from pinochle_sim._verification.verify import verify_run

    with Meter(0, "parts") as meter:
        result = verify_run(run, meter.show)
    if json:
        display.show_json(printing.as_json(result))
    else:
        display.show(*printing.sections(result))
    if result.faults:
        raise Exit(1)

"""`pinsim report`."""

from typing import Annotated

from typer import Option

from pinochle_sim._cli.options import AnyRun, Json


def report(
    run: AnyRun,
    out: Annotated[
        str | None, Option(metavar="FILE", help="The page. Default: report.html in that folder.")
    ] = None,
    charts: Annotated[
        str | None, Option(metavar="DIR", help="Also save each chart as a picture in this folder.")
    ] = None,
    form: Annotated[
        str | None, Option("--format", metavar="png|svg", help="Of the pictures. Default: png.")
    ] = None,
    json: Json = False,
) -> None:
    """Make one HTML page of a result, with findings and charts, that opens with no network."""
    from pinochle_sim._cli import display
    from pinochle_sim._data.formats import plural
    from pinochle_sim._report.report import write_report

    made = write_report(run, out, charts, form)
    if json:
        display.show_json(
            {
                "out": str(made.path),
                "kind": made.manifest.kind,
                "finished": made.manifest.finished,
                "findings": list(made.page.findings),
                "charts": list(map(str, made.pictures)),
                "command": made.recipe.command,
                "rules": made.recipe.rules or None,
            }
        )
        return
    saved = f"Saved the page as {made.path}"
    if made.pictures:
        saved += f", and {plural(len(made.pictures), 'chart')} in {made.pictures[0].parent}"
    findings = "\n".join(f"- {finding}" for finding in made.page.findings)
    display.show(display.heading(*made.page.heading), findings, saved)

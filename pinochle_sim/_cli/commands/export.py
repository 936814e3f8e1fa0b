"""`pinsim export`."""

from typing import Annotated

from typer import Option

from pinochle_sim._cli.options import Json, MinBid, Model, PassCards, Rules, Target
from pinochle_sim._errors import InputError

_MODULE = "pinochle-bid.mjs"
_MOST_CASES = 100_000


def export(
    model: Model = None,
    out: Annotated[
        str, Option(metavar="DIR", help="A folder for the three files, or the module's own name.")
    ] = "pinochle-bid",
    cases: Annotated[str, Option(metavar="N", help="Hands in the fixture.")] = "200",
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Write the bid model as a JavaScript module, with its types and a fixture to test it by."""
    from pinochle_sim._bidding import export as write
    from pinochle_sim._bots.estimators import CALIBRATED, read_estimator
    from pinochle_sim._cli import display
    from pinochle_sim._files import check_new, in_bytes, read_path, write_all_new
    from pinochle_sim._rules.text.house import read_options
    from pinochle_sim._runs.counts import read_count

    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    fitted = read_estimator(model or CALIBRATED, options).model
    if fitted is None:
        raise InputError("Only a model can be exported. Name one from pinsim calibrate as --model.")
    count = read_count(cases, "cases", _MOST_CASES)
    module = read_path(out, "folder")
    module = module if module.suffix in (".js", ".mjs") else module / _MODULE
    paths = {
        "module": module,
        "types": module.with_suffix(".d.ts" if module.suffix == ".js" else ".d.mts"),
        "fixture": module.with_suffix(".fixture.json"),
    }
    for path in paths.values():
        check_new(path)
    texts = (
        write.module(fitted, options),
        write.declarations(),
        write.fixture(fitted, options, count),
    )
    write_all_new(dict(zip(paths.values(), texts, strict=True)))
    if json:
        display.show_json({name: str(path) for name, path in paths.items()} | {"cases": count})
        return
    sizes = [(str(path), in_bytes(path.stat().st_size)) for path in paths.values()]
    display.show(
        display.table(("Saved", "Size"), sizes),
        f'import {{ suggestBid }} from "./{module.name}";\n'
        'const advice = suggestBid("A9.AATKQ.KQ9.AJ", { auction: "250 P" });',
    )

"""`pinsim bots`."""

from pinochle_sim._cli.options import Json, PassCards, Rules


def bots(rules: Rules = None, pass_cards: PassCards = None, json: Json = False) -> None:
    """List the bots, and their settings with the defaults under the rules in force."""
    from pinochle_sim._cli import display
    from pinochle_sim._cli.printing import bots as printing
    from pinochle_sim._rules.text.house import read_options

    options = read_options(rules, pass_cards=pass_cards)
    if json:
        display.show_json(printing.as_json(options))
    else:
        display.show(*printing.sections(options))

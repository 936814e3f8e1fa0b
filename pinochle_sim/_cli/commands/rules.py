"""`pinsim rules`."""

from pinochle_sim._cli.options import Json, MinBid, PassCards, Rules, Target


def rules(
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Print the rules in force, as a file to edit and give to --rules."""
    from pinochle_sim._cli.display import show_json, show_text
    from pinochle_sim._rules.text.house import as_file, read_options

    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    if json:
        show_json(options.by_name())
    else:
        show_text(as_file(options))

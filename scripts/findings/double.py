"""The disputed questions of double deck."""

from scripts.findings.answers import TABLES, Amount, Habit, Remark

TITLE = "# Double deck\n"
INTRODUCTION = f"""\
{TITLE}
These answers are measured in the same way, under [its own rules](rules.md#double-deck). A side
scores about 40 points on an average hand, so a lead of 1 here is like a lead of 5 in single deck.
`python -m scripts.findings double` writes this part of the page.
"""
_WAYS_WITH_TRUMPS = {
    "first": "Lead trump at once, before the side aces",
    "after_aces": "Cash side aces, then lead top trumps, and then low ones",
    "winners": "Cash side aces and top trumps, and then leave by a side suit",
    "to_exit": "Cash side aces, keep the top trumps, and leave by a low trump",
    "never": "Cash side aces, keep every trump, and leave by a side suit",
}
_IN_EVERY_ROW = (
    "In every row, it leads top trumps once it has as many trumps as the other three together, and "
    "it leads a low one to reach a partner who is known to hold the top trump."
)

QUESTIONS = {
    "What are meld bids worth?": [
        Remark(
            "A *meld bid* is a first call that shows partner ten meld for each point of its jump. "
            "The changed side below bids only to play. The other side goes on showing its meld."
        ),
        Habit("meld_bids", {"yes": "Show meld", "no": "Never show meld"}),
        Remark("Here the side shows its meld, but partner does not add it to its own count."),
        Habit("reads_meld_bids", {"yes": "Count partner's meld", "no": "Ignore it"}),
        Amount(
            "standard",
            "asks_with=0,6,7,8,9,21",
            "Cards in its suit",
            "With both meld and a suit, should you show the meld or ask for partner's? In each "
            "row, `standard` asks if it has so many cards in a suit with a marriage. With 21, it "
            "always shows.",
        ),
    ],
    "Is an opening of 51 for aces around worth the bid?": [
        Habit("aces_bid", {"yes": "Open 51 with aces around and under 20 meld", "no": "Do not"})
    ],
    "Should a strong hand ask at 50, or jump to 60?": [
        Remark(
            "A jump to 60 leaves the other side no room to show meld, but it silences partner too. "
            "Here a hand jumps at its first call if its limit is 60 or more."
        ),
        Habit("shuts_out", {"no": "Make the least bid, or show meld", "yes": "Jump to 60"}),
        *(
            Amount(
                f"{bot}:shuts_out=yes",
                "shut_out_over=0,5,10,20,40",
                "Its limit is over 60 by",
                f"In each row `{bot}` jumps only with so strong a hand, and its rival never.",
                bot,
            )
            for bot in TABLES
        ),
    ],
    "When should the dealer's partner save the dealer?": [
        Amount(
            bot,
            f"saves_dealer={values}",
            "Added to its limit",
            f"The first seat has passed, and `{bot}` sits opposite the dealer. Each row makes it "
            "open so many points lighter than it would elsewhere. It still needs a marriage.",
        )
        for bot, values in (("standard", "-5,0,4.5,10,30"), ("club", "-5,0,3,10,30"))
    ],
    "Should the bidder lead trump early?": [
        Remark(_IN_EVERY_ROW),
        Habit("bidder_leads_trump", _WAYS_WITH_TRUMPS),
    ],
    "Should the defenders lead trump?": [
        Remark("The rows are as for the bidder. A low trump is led only from five or more."),
        Habit("defender_leads_trump", _WAYS_WITH_TRUMPS),
    ],
}

"""Telling whether two bots play alike, in any two releases.

Stored runs hold these, so the way that a fingerprint is made can never change.
"""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Any

Description = Mapping[str, Any]
"""What a run records of a bot. docs/reference.md gives the keys."""

_FIRST_VERSION = "2f343f302aababc8aa82aa051e8f113b9be7644b59704174ecb049ae20e71c79"
"""How fingerprints spell play version 1."""
_FIRST_SETTINGS = {
    "standard": """
        any_hand trump_card trump_ace trump_ten side_ace tied_card run_but_one run_but_two
        aces_but_one double_pinochle_but_one boldness any_limit long_suit defensive_ace near_run
        near_pinochle to_open partner_bid partner_still_in over_partner stick_above before_pass_out
        save_match send_pinochle aces_first break_meld return_for drive_with cash_first
        defender_trump run_trumps keep_guards feed_low_lead feed play_style
    """,
    "club": "skill",
    "expert": """
        worlds boldness infer hedge search_call search_trump search_send search_return search_play
    """,
    "learned": "boldness own_calls",
    "master": "worlds boldness own_calls places trust late_tricks late_worlds search_send",
}
"""These always count. Any other counts only if it is changed, so adding one alters nothing."""


def fingerprint(
    kind: str,
    play_version: int,
    *,
    estimator: str,
    settings: Mapping[str, int],
    defaults: Mapping[str, int],
    own_code: str | None,
    helpers: Mapping[str, str],
) -> str:
    """`helpers` gives the fingerprint of each bot that makes some of its decisions."""
    changed = sorted(name for name in settings if settings[name] != defaults[name])
    names = *_FIRST_SETTINGS.get(kind, "").split(), *changed
    counted = {name: settings[name] for name in names if name in settings}
    version = _FIRST_VERSION if play_version == 1 else play_version
    identity = (version, kind, estimator, own_code), counted, sorted(helpers.items())
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]


def is_description(bot: Description) -> bool:
    """For one that was read from a file. It may raise one of Python's own errors instead."""
    helpers = (each for each in bot["settings"].values() if isinstance(each, Mapping))
    texts = bot["name"], *_fingerprints(bot), *bot.get("data", {}).values()
    return all(isinstance(text, str) for text in texts) and all(map(is_description, helpers))


def play_alike(one: Description, other: Description) -> bool:
    """A run may not list all the files that its bot read, so one list may be part of the other."""
    fewer, more = sorted(({*_data_hashes(one)}, {*_data_hashes(other)}), key=len)
    return bool(_fingerprints(one) & _fingerprints(other)) and fewer <= more


def _fingerprints(bot: Description) -> set[str]:
    return {bot["fingerprint"], bot.get("fingerprint_as_run", bot["fingerprint"])}


def _data_hashes(bot: Description) -> Iterator[str]:
    yield from bot.get("data", {}).values()
    for setting in bot["settings"].values():
        if isinstance(setting, Mapping):
            yield from _data_hashes(setting)

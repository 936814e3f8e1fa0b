"""Saying how a strong bot makes do under house rules that nothing was fitted to."""

from pinochle_sim._base.errors import listed, note
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.catalog import EXPERT
from pinochle_sim._search.bid_model.model_file import calibrate_command


def note_methods(bot: Bot) -> None:
    """For the bot and its helpers."""
    for message in dict.fromkeys(_messages(bot)):
        note(message)


def _messages(bot: Bot) -> list[str]:
    found = [message for part in (*bot.marks, *bot.helpers.values()) for message in _messages(part)]
    calls = "" if "bidding" in bot.helpers else _how_it_calls(bot)
    if bot.has_networks and (unmet := bot.weights.untrained_rules(bot.options)):
        found.append(
            f"The networks of {bot.base} were trained with another {listed(unmet, 'and')}. "
            + f"It calls by {calls}. " * bool(calls)
            + "To teach them your rules, give those to: pinsim train --start learned"
        )
    elif bot.kind == EXPERT and bot.estimator.lacks_model and calls:
        found.append(
            f"No shipped bid model fits these house rules, so {bot.base} calls by {calls}. "
            f"To fit one: {calibrate_command(bot.options)}"
        )
    return found


def _how_it_calls(bot: Bot) -> str:
    if bot.calls_by_networks:
        return "them all the same" if bot.has_networks else "the networks of learned"
    return "a bid model" if bot.estimator.model else f"the {bot.estimator.name} estimator"

"""Bots made of other bots, and files of settings."""

from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

import pinochle_sim as ps
from pinochle_sim._bots.catalog import BUILT_IN
from pinochle_sim._bots.parse import as_file, read_bot
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options

SETTINGS = BUILT_IN["standard"].settings(SINGLE)


def hands(**bots):
    return ps.simulate(500, seed=1, detail="full", **bots).hands.collect()


def test_each_skill_can_come_from_another_bot():
    easy = hands(ns="easy")
    assert_frame_equal(hands(ns="random:bidding=easy,exchange=easy,play=easy"), easy)
    mixed, before_play = hands(ns="easy:play=standard"), ["auction", "trump", "sent", "returned"]
    assert_frame_equal(mixed[before_play], easy[before_play])
    assert not mixed["plays"].equals(easy["plays"])


def test_each_seat_can_have_its_own_bot():
    by_seat = hands(north="easy", east="random", south="standard", west="easy")
    assert_frame_equal(hands(ns="easy:partner=standard", ew="random", west="easy"), by_seat)
    assert not by_seat.equals(hands(north="standard", east="random", south="easy", west="easy"))


@pytest.mark.parametrize("name", SETTINGS)
def test_every_setting_changes_the_play(name):
    setting, rules = SETTINGS[name], {"all_pass": "pass_out"} if "pass_out" in name else {}
    usual = setting.default(Options())
    others = [word for word in setting.words if word != setting.show(usual)] or [usual - 200]
    for value in others:
        result = ps.compare(
            f"standard:{name}={value}", "standard", matches=3000, seed=1, rules=rules
        )
        assert result.margin != 0


def test_a_saved_bot_reads_back_from_anywhere(monkeypatch):
    Path("mine.py").write_text("def call(view): return 'P'")
    bot = read_bot("mine.py:feed=ten,play=easy,partner=easy:play=mine.py", Options())
    Path("deep").mkdir()
    Path("deep/bot.toml").write_text(as_file(bot, Path("deep/bot.toml"), ["a\nremark"]))
    monkeypatch.chdir("deep")
    assert (
        read_bot("bot.toml", Options()).describe()["fingerprint"] == bot.describe()["fingerprint"]
    )


def test_a_bot_file_as_typed_on_windows_takes_more_settings():
    Path("Bot.TOML").write_text("BOT = Standard\r\n[Settings]\r\nFeed = Ten\r\n", encoding="utf-16")
    assert_frame_equal(hands(ns="Bot.TOML:boldness=20"), hands(ns="standard:feed=ten,boldness=20"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("feed = 'ten'", "needs a line such as"),
        ("bot = 'standard'\nfed = 'ten'", "In 'b.toml'.* Did you mean 'feed'"),
        ("format_version = 2", "format version 2"),
        ("bot = 'b.toml'", "leads back to itself"),
        ("bot = 'easy'\nplay = 'gone.py'", "Cannot read 'gone.py'"),
    ],
)
def test_a_bad_bot_file_is_refused(text, message):
    Path("b.toml").write_text(text)
    with pytest.raises(ValueError, match=message):
        hands(ns="b.toml")

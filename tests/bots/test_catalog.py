import pytest

from pinochle_sim._bots.catalog import read_bot
from pinochle_sim._rules.options import Options


def read(typed):
    return read_bot(typed, Options())


def test_one_bot_has_one_name_and_fingerprint():
    plain = read("standard:boldness=10,feed=ten")
    typed = read(" Standard: FEED = Ten, aces-first=true, boldness=+10,")
    assert typed.name == "standard:boldness=10,feed=ten"
    assert typed.describe() == plain.describe()
    assert plain.describe()["fingerprint"] != read("standard").describe()["fingerprint"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("standrd", "no bot 'standrd'. Did you mean 'standard'"),
        ("", "no bot ''"),
        (None, "named by text"),
        ("easy:x=1", "has no settings"),
        ("standard:boldnes=1", "Did you mean 'boldness'"),
        ("standard:boldness", "one value"),
        ("standard:boldness=1,boldness=2", "one value"),
        ("standard:boldness=1.5", "whole number from -3000 to 3000"),
        ("standard:boldness=3001", "whole number from -3000 to 3000"),
        ("standard:feed=ace", "Choose king or ten"),
    ],
)
def test_bad_bots_are_refused(typed, message):
    with pytest.raises(ValueError, match=message):
        read(typed)

import pytest

from pinochle_sim._bots import catalog
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.settings import switch
from pinochle_sim._rules.options import Options


def read(typed):
    return read_bot(typed, Options())


def test_one_bot_has_one_name_and_fingerprint():
    plain = read("standard:boldness=10,feed=ten")
    typed = read(" Standard: FEED = Ten, aces-first=true, boldness=+10,")
    assert typed.name == "standard:boldness=10,feed=ten"
    assert typed.describe() == plain.describe()
    assert plain.describe()["fingerprint"] != read("standard").describe()["fingerprint"]


def fingerprint(typed):
    return read(typed).describe()["fingerprint"]


def test_a_new_setting_counts_only_once_it_is_changed(monkeypatch):
    before, record = fingerprint("standard"), catalog.BUILT_IN["standard"].record
    monkeypatch.setattr(record, "finesse", switch("Something new.", False), raising=False)
    monkeypatch.setattr(catalog, "settings_of", catalog.settings_of.__wrapped__)  # With no cache.
    assert fingerprint("standard") == fingerprint("standard:finesse=no") == before
    assert fingerprint("standard:finesse=yes") != before


def test_a_new_play_version_is_another_bot(monkeypatch):
    names = "easy", "standard:play=easy", "standard"
    before = list(map(fingerprint, names))
    monkeypatch.setitem(catalog.BUILT_IN, "easy", catalog.BUILT_IN["easy"]._replace(play_version=2))
    assert [fingerprint(n) == was for n, was in zip(names, before, strict=True)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("standrd", "no bot 'standrd'. Did you mean 'standard'"),
        ("", "no bot ''"),
        (None, "is none of these"),
        ("easy:x=1", "no setting of easy's called 'x'"),
        ("standard:boldnes=1", "Did you mean 'boldness'"),
        ("standard:boldness", "key=value"),
        ("standard:boldness=1,boldness=2", "set twice"),
        ("standard:boldness=1.5", "whole number"),
        ("standard:boldness=3001", "from -3,000 to 3,000"),
        ("standard:feed=ace", "must be king or ten"),
    ],
)
def test_bad_bots_are_refused(typed, message):
    with pytest.raises(ValueError, match=message):
        read(typed)

"""Text as editors on any system save it."""

import codecs

import pytest

from pinochle_sim._base.files import decoded

SAVED_AS = [
    *((b"", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
]
WESTERN = ["", "a", "min_bid = 200\n", "# Zoë, €5\nrun\xa0= \u201c150\u201d\n", "x\n" * 9000 + "é"]


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
@pytest.mark.parametrize("text", [*WESTERN, "A♠ 9♠ A♥ 10♥ K♦ J♣\n", "# 日本語\nrun=1\x1a"], ids=len)
def test_unicode(text, mark, encoding):
    assert decoded(mark + text.replace("\n", "\r\n").encode(encoding), "file") == text


@pytest.mark.parametrize("text", WESTERN, ids=len)
def test_the_western_code_page(text):
    assert decoded(text.encode("cp1252"), "file") == text


def test_another_code_page_keeps_its_names_and_numbers():
    assert decoded("# 。ア\nrun = 1".encode("shift_jis"), "file").endswith("\nrun = 1")


@pytest.mark.parametrize("data", [bytes(10), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0"])
def test_other_bytes_are_refused(data):
    with pytest.raises(ValueError, match="'file' is not a text file"):
        decoded(data, "file")

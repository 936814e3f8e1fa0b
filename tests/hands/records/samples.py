"""One hand as a record: whole, and as South saw it. Also ways to make and read records."""

import re
from pathlib import Path

import pinochle_sim as ps
from pinochle_sim._hands.records.read import read_record
from pinochle_sim._runs.replay.find import read_wanted

HAND = """[Dealer "W"]
[Deal "N:AKKQ.AKJJ.TKJ.Q T.TQQ9.J.TTKQJ9 TJJ.TK.AQQ9.AJ9 AQ99.A9.ATK9.AK"]
[Auction "250 260 P 270 P P"]
[Trump "D"]
[Sent "TS QH QH JD"]
[Returned "QH QH 9H KC"]
[Play "W"]
AD JD KC 9D
AH JH TH KH
AC QC KC 9C
JD KD 9H AD
AC KD TD 9C
AS 9H TS 9S
AH QH TH 9D
TD JH TC QD
AS QS TC JS
TS KS JC JS
9S KS QH QD
JC QS KH QC
"""
ONLY_SOUTH = re.sub("N:.*AK", "S:TJJ.TK.AQQ9.AJ9", re.sub(r"\[(Sent|Ret).*", "", HAND))


def read(text, encoding="utf-8", **rules):
    Path("game.txt").write_bytes(text.encode(encoding))
    return read_record("game.txt", **rules).hands


def played(rules, hands=60):
    run = ps.simulate(matches=hands, seed=3, ew="club:skill=1", detail="full", rules=rules)
    records = read_wanted(run, 0, 0, []).records(range(hands), hands)
    return run.hands.head(hands).collect().to_dicts(), records

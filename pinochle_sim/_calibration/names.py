"""The names under which a calibration's manifest and tables store things."""

BEFORE, SIMPLE, MODEL, AUDITED = "before", "simple", "model", "audited"
"""The estimators that are judged."""
LOG = "log"
"""The manifest's detail for an audit against a log, and the key of its path in `asked`."""
SKIP_BAD_ROWS, BAD_ROWS = "skip_bad_rows", "bad_rows"
"""In `asked`: whether a log's unreadable rows were left out, and how many there were."""
SIMPLE_FILE = "simple.toml"

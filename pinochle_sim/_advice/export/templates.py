"""The JavaScript that an export is made from."""

import base64
import json
from importlib.resources import files


def template(name: str) -> str:
    return (files(__package__) / "javascript" / name).read_text(encoding="utf-8")


def filled_in(name: str, data: object) -> str:
    """Either module ends with the code that suggests a bid."""
    text = template(name).replace("null /* DATA */", json.dumps(data, separators=(",", ":")))
    return f"{text}\n{template('suggest.js')}"


def in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()

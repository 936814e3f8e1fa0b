"""A line of JSON Lines as a row of named cells."""

import json

from pinochle_sim._base.errors import InputError

_NOT_AN_OBJECT = 'It is not one whole JSON object, like {"hand": "A9.AATKQ.KQ9.AJ"}.'


class _Object(list[tuple[str, object]]):
    """Unlike a dict, it keeps a name that is given twice, so that the slip can be reported."""


def read_object(line: str) -> list[tuple[str, str]]:
    """Its names and values, as text. Numbers stay as they were written."""
    text = line.rstrip().removesuffix(",")  # Lines that were cut from a list keep their commas.
    try:
        found = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_Object)
        if isinstance(found, _Object):
            return [(_as_text(name), _as_text(value).strip()) for name, value in found]
    except (ValueError, RecursionError):
        pass
    raise InputError(_NOT_AN_OBJECT)


def _as_text(value: object) -> str:
    if isinstance(value, _Object):
        return json.dumps({name: _as_text(each) for name, each in value})
    if isinstance(value, list):
        return " ".join(map(_as_text, value))
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
    return text.encode(errors="backslashreplace").decode()  # JSON can spell half a character.

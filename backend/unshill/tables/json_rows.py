"""JSON Lines, and JSON arrays of any size, bare or inside an object."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TextIO

import ijson

from unshill.core import limits
from unshill.tables.columns import Columns
from unshill.tables.options import Record, TableError

_EVENTS_SEARCHED = 100_000
_LINES_SEARCHED = 20
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
# Python and pandas write a missing number as NaN, which is not JSON.
_NAN = re.compile(r'("(?<!\\"): ?)(?:NaN|-?Infinity)(?=\s*[,}])')
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)


def _record(number: int, value: object, text_name: str) -> Record:
    if isinstance(value, dict):
        return Record(number, value)
    if isinstance(value, str):
        return Record(number, {text_name: value})
    return Record(number, {}, "it is neither a JSON object nor a text")


def looks_like_lines(head: str, columns: Columns) -> bool:
    """Whether some line near the top is a whole review by itself."""
    lines = head.strip().split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    if len(lines) == 1 or lines[0].startswith("[") or lines[0].rstrip().endswith(("[", "{")):
        return False
    for line in lines:
        with suppress(ValueError, RecursionError):
            if isinstance(value := _DECODER.decode(line), dict) and "text" in columns.fields_in(value):
                return True
    return False


def read_lines(file: TextIO, columns: Columns) -> Iterator[Record]:
    for number, line in enumerate(file, 1):
        if line := line.strip().removeprefix("\ufeff").removesuffix(","):
            try:
                yield _record(number, _DECODER.decode(line), columns.text_name)
            except (ValueError, RecursionError) as error:
                yield Record(number, {}, f"it is not valid JSON ({getattr(error, 'msg', 'too large')})")


class _Utf8:
    """The file from its start, as ijson wants it."""

    def __init__(self, file: TextIO) -> None:
        file.seek(0)
        self._file = file

    def read(self, size: int) -> bytes:
        text = (self._file.read(size) + self._file.readline(size)).removeprefix("\ufeff")
        return _NAN.sub(r"\1null", text).encode(errors="surrogateescape")


_OPTIONS: dict[str, Any] = {"multiple_values": True, "use_float": True, "allow_comments": True}


def _place_of_reviews(file: TextIO, columns: Columns) -> str:
    """The path, in ijson's notation, of the objects that have a text."""
    places: dict[str, None] = {}
    keys: dict[str, None] = {}
    try:
        for place, event, value in islice(ijson.parse(_Utf8(file), **_OPTIONS), _EVENTS_SEARCHED):
            if event == "map_key":
                keys[value] = None
                if "text" in columns.fields_in([value]) and place.rpartition(".")[2] in ("", "item"):
                    places[place] = None
            elif event == "string" and place.lower() in ("item", "reviews.item"):
                places[place] = None
    except (ijson.JSONError, UnicodeError) as error:
        if not places:
            raise TableError(f"The file is not valid JSON ({_cause(error)}).") from None
    if keys and not places:
        raise columns.no_text(keys)
    # An export's own "comment" must not hide the list of reviews beside it.
    return min(
        places, key=lambda place: (not place.lower().endswith("reviews.item"), len(place)), default="item"
    )


def _cause(error: Exception) -> str:
    return re.split(r"\n|\\n", str(error))[0].removeprefix("b'").rstrip(".")


def _check_depth(file: TextIO) -> None:
    """ijson keeps a path for each level, so its memory grows with the square of the depth."""
    depth = 0
    with suppress(ijson.JSONError, UnicodeError):  # reported when the rows are read
        for event, _ in ijson.basic_parse(_Utf8(file), **_OPTIONS):
            depth += _STEPS.get(event, 0)
            if depth > limits.JSON_DEPTH:
                raise TableError(f"The JSON is nested more than {limits.JSON_DEPTH} deep.")


def read_document(file: TextIO, columns: Columns) -> Iterator[Record]:
    _check_depth(file)
    place = _place_of_reviews(file, columns)
    number = 0
    try:
        for number, value in enumerate(ijson.items(_Utf8(file), place, **_OPTIONS), 1):
            yield _record(number, value, columns.text_name)
    except (ijson.JSONError, UnicodeError) as error:
        yield Record(
            number + 1, {}, f"the JSON is broken here ({_cause(error)}), so nothing after it was read"
        )

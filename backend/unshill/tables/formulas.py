"""Keeps a spreadsheet from running anybody's text."""

import json
import re
from functools import cache

_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:[.,][0-9]+)?")


@cache
def _hidden_formula(delimiter: str) -> re.Pattern[str]:
    """Opened with another separator than the file's, a cell falls apart. A list or a ;-) is left alone."""
    breaks = ",;\t\r\n".replace(delimiter, "")
    return re.compile(rf'[{breaks}][ "]*+(?=[=＝]|[+\-@]++(?:\w[\w.+\-*/]{{0,50}}[(|]|\d+[+\-*/]\d))')


def as_text(value: object) -> str:
    if value is None:
        return ""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, bool | list | dict) else str(value)


def csv_cell(value: object, delimiter: str = ",") -> str:
    """The value as text that no spreadsheet takes for a formula."""
    text = _hidden_formula(delimiter).sub(r"\g<0>'", as_text(value))
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text

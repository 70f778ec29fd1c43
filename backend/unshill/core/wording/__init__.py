"""Words the reasons. Every sentence is in the catalogue beside this file, so that it can be translated."""

import datetime
import json
from collections.abc import Mapping
from pathlib import Path
from string import Formatter
from typing import Any

CATALOGUE: dict[str, str] = json.loads(Path(__file__).with_name("en.json").read_bytes())
_DAYS_WORTH_NAMING = 7


class _Wording(Formatter):
    """Adds `{n:one thing|# things}`, and formats that look their value up in the catalogue."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[0 if value == 1 else 1].replace("#", f"{value:,}")
        match format_spec:
            case "side" | "aim":
                return CATALOGUE[f"{format_spec}.{value}"]
            case "traits":
                return "".join(CATALOGUE[f"traits.{trait}"] for trait in value)
            case "counts":
                return CATALOGUE["and"].join(
                    word(f"counts.{name}", {"count": n}) for name, n in value.items()
                )
            case "period":
                return _period(*map(datetime.date.fromisoformat, value))
        return format(value, format_spec)


def word(key: str, params: Mapping[str, Any]) -> str:
    return _Wording().vformat(CATALOGUE[key], (), params) if params else CATALOGUE[key]


def _period(first: datetime.date, last: datetime.date) -> str:
    if first.year != last.year:
        form = "years"
    elif first.month != last.month:
        form = "months"
    else:
        form = "day" if first == last else "days" if last.day - first.day < _DAYS_WORTH_NAMING else "month"
    months = CATALOGUE["months"].split()
    parts = {
        f"{end}{name}": part
        for end, date in (("", first), ("last_", last))
        for name, part in (("day", date.day), ("month", months[date.month - 1]), ("year", date.year))
    }
    return word(f"period.{form}", parts)

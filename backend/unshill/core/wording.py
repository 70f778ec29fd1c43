"""Words the reasons, from a language's catalogue of sentences."""

import datetime
from collections.abc import Mapping
from string import Formatter
from typing import Any

from unshill.core.languages import ENGLISH, Language

_DAYS_WORTH_NAMING = 7


class _Wording(Formatter):
    """Adds `{n:one thing|# things}`, and formats that look their value up in the catalogue."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        sentences, numbers = self._language.sentences, self._language.numbers
        if "|" in format_spec:
            form = format_spec.split("|")[0 if value in numbers.singular else 1]
            return form.replace("#", f"{value:,}".replace(",", numbers.thousands))
        match format_spec:
            case "side" | "aim":
                return sentences[f"{format_spec}.{value}"]
            case "traits":
                return "".join(sentences[f"traits.{trait}"] for trait in value)
            case "counts":
                return sentences["and"].join(
                    word(f"counts.{name}", {"count": n}, self._language) for name, n in value.items()
                )
            case "period":
                first, last = map(datetime.date.fromisoformat, value)
                return _period(first, last, self._language)
            case ".1f":
                return format(value, format_spec).replace(".", numbers.decimal)
        return format(value, format_spec)


def word(key: str, params: Mapping[str, Any], language: Language = ENGLISH) -> str:
    sentence = language.sentences[key]
    return _Wording(language).vformat(sentence, (), params) if params else sentence


def _period(first: datetime.date, last: datetime.date, language: Language) -> str:
    if first.year != last.year:
        form = "years"
    elif first.month != last.month:
        form = "months"
    else:
        form = "day" if first == last else "days" if last.day - first.day < _DAYS_WORTH_NAMING else "month"
    months = language.sentences["months"].split()
    parts = {
        f"{end}{name}": part
        for end, date in (("", first), ("last_", last))
        for name, part in (("day", date.day), ("month", months[date.month - 1]), ("year", date.year))
    }
    return word(f"period.{form}", parts, language)

"""Which of the user's columns holds which field of a review."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from unshill.tables.options import TableError

# Best first. Names that often mean something else ("score", "review count", "name") are left to --column.
_SPELLINGS = {
    "text": "text, review text, review body, review content, review comment, full text, body, content,"
    " review, comment, comments, customer review, feedback",
    "id": "id, review id",
    "item": "item, item id, listing, listing id, product id, business id, parent asin, asin, product,"
    " business, product name, business name, item name",
    "title": "title, review title, review headline, headline",
    "rating": "rating, review rating, star rating, review stars, stars, star, overall, rating stars",
    "date": "date, review date, date of review, reviewed on, reviewed at, date posted, posted on,"
    " created at, timestamp, unix review time",
    "verified": "verified, verified purchase, is verified",
    "vine": "vine, is vine",
    "reviewer_reviews": "reviewer reviews, reviewer review count, user review count, user reviews",
    "reviewer_friends": "reviewer friends, reviewer friend count, user friend count, user friends,"
    " friend count",
}
FIELDS = tuple(_SPELLINGS)
_NAMES_SHOWN = 12


@lru_cache(maxsize=4096)
def simplify(name: str) -> str:
    """Makes "Review Text", "review_text" and "reviewText" one name."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


_ALIASES = {field: [simplify(name) for name in names.split(",")] for field, names in _SPELLINGS.items()}
# Beside one of these, a "comment" column is not a rival for the text.
_SURELY_TEXT = _ALIASES["text"][:4]


class Columns:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        self.text_name = chosen.get("text") or "text"
        self._aliases = _ALIASES | {field: [simplify(name)] if name else [] for field, name in chosen.items()}
        self._known = {alias: field for field, aliases in self._aliases.items() for alias in aliases}
        self._known |= {simplify(name): field for field, name in chosen.items() if name}
        # JSON rows each bring their own keys, which are nearly always the same.
        self.match = lru_cache(maxsize=256)(self._match)

    def fields_in(self, names: Iterable[object]) -> set[str]:
        found = (
            self._known.get(simplify(name)) for name in names if isinstance(name, str) and len(name) < 200
        )
        return set(filter(None, found))

    def _match(self, names: tuple[str, ...]) -> dict[str, str]:
        """Field to column name."""
        matched = {}
        for field, aliases in self._aliases.items():
            found = [
                name
                for alias in aliases
                if self._known[alias] == field
                for name in names
                if simplify(name) == alias
            ]
            exact = self._chosen.get(field, field)
            if exact in found:
                matched[field] = exact
            elif field == "text" and len(found) > 1 and simplify(found[0]) not in _SURELY_TEXT:
                raise TableError(
                    f"The review text could be in {listed(found)}. Choose one with --column text=NAME."
                )
            elif found:
                matched[field] = found[0]
        return matched

    def check_chosen(self, names: Sequence[str]) -> None:
        found = self.fields_in(names)
        for field, name in self._chosen.items():
            if name and field not in found:
                raise TableError(f"There is no column {name!r}. The file has {listed(names)}.")

    def no_text(self, names: Iterable[object]) -> TableError:
        wanted = f"named {self._chosen['text']!r}" if "text" in self._chosen else "with the review text"
        return TableError(
            f"There is no column {wanted}; the file has {listed(names)}. Name the text column with"
            " --column text=NAME, or use --format text if each line is one review."
        )


def listed(names: Iterable[object]) -> str:
    shown = [repr(str(name)[:40]) for name in names if name not in (None, "")]
    return ", ".join(shown[:_NAMES_SHOWN]) + (", ..." if len(shown) > _NAMES_SHOWN else "") or "no names"

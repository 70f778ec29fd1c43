"""Every correction, also those whose listing has expired."""

from typing import Any

from flask import Blueprint, request
from pydantic import BaseModel, Field

from unshill.server.context import service
from unshill.store import corrections, history
from unshill_scraper import site_name

blueprint = Blueprint("corrections", __name__)

PAGE_SIZE = 25


class _Page(BaseModel):
    page: int = Field(default=1, ge=1, le=10**9)


@blueprint.get("/corrections")
def find() -> dict[str, Any]:
    offset = (_Page.model_validate(request.args.to_dict()).page - 1) * PAGE_SIZE
    with service().database.reading() as connection:
        found = corrections.latest(connection, offset, PAGE_SIZE + 1)
        names = history.names(connection, [each.listing for each in found])
        shown = [
            {
                **{
                    name: getattr(each, name)
                    for name in ("site", "review", "listing", "fake", "made_at", "text")
                },
                "name": names.get(each.listing),
                "site_name": site_name(each.listing, each.site),
                "in_history": each.listing in names,
                "replaced": any(
                    not each.is_about(review)
                    for review in history.holders(connection, each.site, each.review).values()
                ),
            }
            for each in found[:PAGE_SIZE]
        ]
    return {"corrections": shown, "more": len(found) > PAGE_SIZE}


@blueprint.delete("/corrections")
def erase() -> dict[str, Any]:
    site, key = request.args["site"], request.args["review"]
    with service().listings.erasing() as connection:
        corrections.withdraw(connection, site, key)
        history.unsettle(connection, history.holders(connection, site, key))
    return {}

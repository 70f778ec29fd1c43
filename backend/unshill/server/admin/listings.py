"""The listings seen, and one listing's page."""

import dataclasses
from typing import Any

from flask import Blueprint, request
from pydantic import BaseModel, Field

from unshill.core.reviews import FLAGGED
from unshill.judging.typical_phrases import typical_phrases
from unshill.server.context import ApiError, service
from unshill.server.pages import badge
from unshill.store import reports
from unshill_scraper import listing_id, review_url, site_name

blueprint = Blueprint("listings", __name__)

PAGE_SIZE = 25


class _Search(BaseModel):
    search: str = Field(default="", max_length=2000)
    order: reports.Order = "visited"
    descending: bool = True
    page: int = Field(default=1, ge=1, le=10**9)


@blueprint.get("/listings")
def find() -> dict[str, Any]:
    asked = _Search.model_validate(request.args.to_dict())
    # Any word could pass for a site's address.
    by_address = listing_id(asked.search) if "/" in asked.search else None
    words = " ".join((by_address or asked.search).split()[:20])
    outdated = service().listings.catch_up()
    with service().database.reading() as connection:
        page = min(asked.page, reports.count_pages(connection, words, PAGE_SIZE)) if asked.page > 1 else 1
        # One more than fits tells whether there is a next page.
        offset = (page - 1) * PAGE_SIZE
        found = reports.find_listings(connection, words, asked.order, asked.descending, offset, PAGE_SIZE + 1)
    shown = [row | {"site_name": site_name(row["id"], row["site"])} for row in found[:PAGE_SIZE]]
    return {"listings": shown, "page": page, "more": len(found) > PAGE_SIZE, "outdated": outdated}


@blueprint.get("/listing")
def show() -> dict[str, Any]:
    judged = service().listings.rejudge(request.args["id"])
    if judged is None:
        raise ApiError(404, "unknown_listing", "That listing is not in the history.")
    listing = judged.record.listing
    reviews: list[dict[str, Any]] = [
        badge(judged, key) | {"title": review.title, "text": review.text, "url": review_url(listing, review)}
        for key, review in judged.record.reviews.items()
    ]
    flagged = [review["text"] for review in reviews if review["verdict"] in FLAGGED]
    others = [review["text"] for review in reviews if review["verdict"] not in FLAGGED]
    return {
        "listing": dataclasses.asdict(listing) | {"site_name": site_name(listing.id, listing.site)},
        "visited_at": judged.record.visited_at,
        "summary": judged.summary.as_dict(),
        "reviews": reviews,
        "phrases": dict(zip(("flagged", "others"), typical_phrases(flagged, others), strict=True)),
    }


@blueprint.delete("/listing")
def erase() -> dict[str, Any]:
    service().erase_listing(request.args["id"])
    return {}

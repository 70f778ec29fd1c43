"""The calls that scripts and the extension make."""

from typing import Any

from flask import Blueprint, Response, jsonify, request
from pydantic import BaseModel, Field, field_validator

from unshill import __version__
from unshill.core import limits
from unshill.core.languages import spoken
from unshill.core.reviews import Review
from unshill.judging.analysis import Analyser
from unshill.judging.rows import judge_rows
from unshill.local.access import proof
from unshill.models.detector import Sensitivity
from unshill.server import pages
from unshill.server.context import ApiError, body, service
from unshill.store.database import StoreError
from unshill_scraper import GENERAL, SITES, belongs_to, listing_id

API_VERSION = 1

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


class Row(Review):
    text: str = Field(max_length=limits.TEXT_CHARACTERS)
    title: str | None = Field(default=None, max_length=limits.TEXT_CHARACTERS)

    @field_validator("key", mode="before")
    @classmethod
    def _only_pages_give_keys(cls, _: object) -> str:
        return ""


class _Rows(BaseModel):
    reviews: list[Row] = Field(max_length=limits.REVIEWS_PER_CALL)
    sensitivity: Sensitivity = "standard"
    language: str = "en"  # of the reasons' sentences


class _FromPage(BaseModel):
    # Of the page on whose behalf the extension asks.
    origin: str | None = None

    def may_name(self, listing: str) -> bool:
        return self.origin is None or belongs_to(listing, self.origin)


class _Correction(_FromPage):
    listing: str
    review: str
    fake: bool | None


class _Urls(_FromPage):
    urls: list[str] = Field(max_length=limits.URLS_PER_CALL)


@blueprint.get("/health")
def health() -> dict[str, Any]:
    running = service()
    answer = {
        "status": "ok",
        "name": "unshill",
        "version": __version__,
        "api": API_VERSION,
        "engine": running.settings.engine,
        "loading": running.engines.detector.shipped.loading,
    }
    if (client := request.args.get("client")) and (nonce := request.args.get("nonce")):
        answer["proof"] = proof(running.access.token(client), running.access.port, nonce)
    return answer


@blueprint.post("/score")
def score() -> dict[str, Any]:
    rows = body(_Rows)
    judgements = judge_rows(Analyser(service().engines.settled(), rows.sensitivity), rows.reviews)
    language = spoken(rows.language)
    return {"reviews": [judgement.as_dict(language) for judgement in judgements]}


@blueprint.get("/sites")
def sites() -> Response:
    return jsonify(SITES | {"general": GENERAL})


@blueprint.post("/rules")
def rules() -> dict[str, Any]:
    return {"rule": pages.rule_for(body(pages.Snapshot))}


@blueprint.post("/pages")
def page() -> dict[str, Any]:
    with service().uploads.right_of_way.taken():
        return pages.analyse(service(), body(pages.SentPage))


@blueprint.post("/corrections")
def correct() -> dict[str, Any]:
    correction = body(_Correction)
    listing = correction.listing
    if not (
        correction.may_name(listing)
        and service().listings.correct(listing, correction.review, correction.fake)
    ):
        if problem := service().database.problem:
            raise StoreError(problem)  # that is why it is missing, and reloading would not help
        raise ApiError(
            404, "unknown_review", "That review is not in the history. Reload its page and try again."
        )
    return {}


@blueprint.post("/grades")
def grades() -> dict[str, Any]:
    asked = body(_Urls)
    ids = [found if (found := listing_id(url)) and asked.may_name(found) else "" for url in asked.urls]
    known = service().listings.grades(ids)
    return {"grades": [known.get(listing) for listing in ids]}


@blueprint.post("/admin-link")
def admin_link() -> dict[str, str]:
    return {"url": service().access.new_link()}

"""Turns the review blocks that the extension sends into badges and a summary."""

import dataclasses
import time
from typing import Any

from pydantic import BaseModel, Field

from unshill.core import limits
from unshill.judging.summary import summarise
from unshill.server.listings import Judged
from unshill.server.service import Service
from unshill_scraper import Review, read_blocks

_EXCERPT_CHARACTERS = 140


class SentPage(BaseModel):
    url: str = Field(max_length=limits.TEXT_CHARACTERS)
    blocks: list[str] = Field(max_length=limits.BLOCKS_PER_PAGE)
    facts: list[str] = Field(default=[], max_length=limits.BLOCKS_PER_PAGE)
    state: dict[str, Any] | None = None
    private: bool = False


def analyse(service: Service, sent: SentPage) -> dict[str, Any]:
    started = time.perf_counter()
    # One odd block is left unread, and costs the others nothing.
    blocks = [block if len(block) <= limits.BLOCK_CHARACTERS else "" for block in sent.blocks]
    facts = [fact for fact in sent.facts if len(fact) <= limits.BLOCK_CHARACTERS]
    page = read_blocks(sent.url, blocks, facts, sent.state)
    if page.listing is None:
        return {
            "listing": None,
            "reviews": [None] * len(blocks),
            "summary": summarise([], []).as_dict(),
            "loading": False,
            "warning": None,
        }
    shown = [review if review and _is_usable(review) else None for review in page.reviews]
    readable = [review for review in shown if review]
    judged = service.listings.visit(page.listing, readable, remember=not sent.private)
    if readable and not sent.private:
        keys = {review.key for review in readable}
        misses = len(keys & judged.scored_now)
        service.activity.count_page(time.perf_counter() - started, len(keys) - misses, misses)
    return {
        "listing": dataclasses.asdict(judged.record.listing),
        "reviews": [review and badge(judged, review.key) for review in shown],
        "summary": judged.summary.as_dict(),
        "loading": judged.loading,
        "warning": service.database.problem or service.database.notice,
    }


def badge(judged: Judged, key: str) -> dict[str, Any]:
    review = judged.record.reviews[key]
    words = " ".join((review.text or review.title or "").split())
    return judged.judgements[key].as_dict() | {
        "id": key,
        "rating": review.rating,
        "date": review.date and review.date.isoformat(),
        "excerpt": words if len(words) <= _EXCERPT_CHARACTERS else words[:_EXCERPT_CHARACTERS].rstrip() + "…",
        "correction": judged.corrections.get(key),
    }


def _is_usable(review: Review) -> bool:
    return max(len(review.text), len(review.title or "")) <= limits.TEXT_CHARACTERS

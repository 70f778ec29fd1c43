"""An invented shop that no site's folder describes, with the demo's model-written reviews."""

import lxml.html

from tests.browser.shopper import DEMO

URL = "https://shop.test/products/grinder"
HOST = "https://shop.test/*"


def _card(review):
    def text(hook):
        return review.cssselect(f'[data-hook="{hook}"]')[0].text

    stars = review.cssselect("i")[0].get("class")[-1]
    return f"""<div class="review" id="{review.get("id")}">
        <div class="top"><span class="stars" role="img" aria-label="{stars} out of 5 stars">★</span>
        <span class="date">{text("review-date").removeprefix("Reviewed on ")}</span></div>
        <p class="review-text">{text("review-body")}</p></div>"""


_CARDS = "".join(map(_card, lxml.html.fromstring(DEMO).cssselect('[data-hook="review"]')))
REVIEWS = f"""<style>.top {{ display: flex; justify-content: space-between }}</style>
    <h2>Customer reviews</h2><div class="reviews">{_CARDS}</div>"""


def page(body=REVIEWS):
    return f'<!doctype html><html lang="en"><title>Grinder</title><main><h1>Grinder</h1>{body}</main></html>'

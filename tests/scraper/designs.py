"""More ways to draw reviews, and to look like them: one for each kind. All is model-written."""
# ruff: noqa: E501

from tests.scraper.shops import REVIEWS, cards, json_ld, shop, stars

_REST = '<b class="author">{author}</b><span>{day}</span><p>{text}</p>'


def rated(rating, row=None, rest=_REST):
    return cards(f'<div class="item">{rating}{rest}</div>', row)


def row_of(full, empty):
    return rated('<div class="rating">{row}</div>', stars(full, empty))


DESIGNS = {
    "a percentage as microdata": cards(
        '<li itemprop="review" itemscope><div><meta itemprop="bestRating" content="100"><span itemprop="ratingValue">{percent}%</span></div>'
        '<div itemprop="description">{text}</div><time>{day}</time></li>'
    ),
    "five stars counted in halves": rated(
        '<span class="rating"><meta itemprop="ratingValue" content="{ten}"><meta itemprop="bestRating" content="10">{row}</span>',
        stars('<i class="star"></i>', '<i class="star-empty"></i>'),
    ),
    "each star's share in its class": row_of('<i class="star--100"></i>', '<i class="star--0"></i>'),
    "stars that differ in outline": row_of('<svg><path d="M1z"/></svg>', '<svg><path d="M1zm2z"/></svg>'),
    "stars that differ in colour": row_of('<svg color="gold"></svg>', '<svg color="silver"></svg>'),
    "stars that differ in state": row_of('<i data-state="on"></i>', "<i></i>"),
    "a full star under an outline": row_of(
        '<span><i class="fa-star"></i><i class="fa-star-o"></i></span>', '<span><i class="fa-star-o"></i></span>'
    ),
    "icons as elements": rated("<div>{row}</div>", stars("<mat-icon>star</mat-icon>", "<mat-icon>star_border</mat-icon>")),
    "a row over a row": rated(
        '<div class="stars"><div class="star-back">{row}</div><div class="star-front" style="width:{percent}%">{row}</div></div>',
        stars('<svg class="star"></svg>', '<svg class="star"></svg>'),
    ),
    "greyed glyphs": rated("<span>{row}</span>", lambda count: f'{"★" * count}<span class="dim">{"★" * (5 - count)}</span>'),
    "a width in pixels": rated('<div class="stars" style="width:100px"><div style="width:{percent}px"></div></div>'),
    "a share in a variable": rated('<span class="stars" style="--percent: {percent}%"></span>'),
    "the top of the scale first": rated('<span title="5つ星のうち{stars}.0"></span>'),
    "stars that name their place": rated(
        '<div class="stars">{row}</div>',
        lambda count: "".join(
            f'<div class="star star-{n + 1} star-{("odd", "even")[n % 2]}"><i class="{"on" if n < count else "off"}"></i></div>'
            for n in range(5)
        ),
    ),
    "a terse class": rated('<span class="stars s{stars}"></span>'),
    "a number in words": rated('<img alt="{row} Stars">', lambda count: ["One", "Two", "Three", "Four", "Five"][count - 1]),
    "a bare score as a picture's label": rated('<div class="stars"><img alt="{stars}/5"></div>'),
    "a rating for each size of screen": rated('<div><i class="stars-{stars}"></i></div>' * 2),
    "aspects and no overall rating": rated(
        "<table>" + '<tr><th>Value for money</th><td><div class="rating"><div style="width:{percent}%"></div></div></td></tr>' * 2 + "</table>"
    ),
    "votes that look like a score": cards(
        '<div data-rating="{stars}"><p class="votes">3 of 5 found this rating helpful</p>' + _REST + "<i>Bought here</i></div>"
    ),
    "a reply behind a label": rated('<i class="stars-{stars}"></i>', rest=_REST + "<blockquote>Our comment: {reply}</blockquote>"),
    "avatars that lead to other pages": rated('<a class="avatar" href="/shop/{n}"><img></a><i class="stars-{stars}"></i>'),
    "in the form for writing one": f'<form><div id="review">{rated("<i class=stars-{stars}></i>")}</div><textarea></textarea></form>',
    "in the form for voting": f'<form id="reviews-list">{rated("<i class=stars-{stars}></i>")}</form>',
}  # fmt: skip

_STARS = '<i class="stars-{stars}"></i>'


def _page(heading, inner, data=""):
    return f"<!doctype html><html><body>{data}<main><h1>{heading}</h1>{inner}</main></body></html>"


def _posts(about_the_writer):
    return _page("Reviews forum", cards(f'<div class="post">{about_the_writer}{_REST}</div>'))


LOOKALIKES = {
    "a forum that counts posts": _posts(_STARS + "<span>Posts: {n}</span>"),
    "a forum with pictures for ranks": _posts('<span class="rank"><img src="star{stars}.gif"></span>'),
    "comments with a score": _posts('<span class="score">{stars}</span>'),
    "critics' reviews with posters": shop(
        rated('<a href="/review/{n}/film"><img></a><h3><a href="/review/{n}/film">{title}</a></h3>' + _STARS)
    ),
    "a paper's index": shop(rated('<a href="/film/{n}"><span class="headline">{title}</span></a>' + _STARS)),
    "a round-up": shop(rated(_STARS, rest="<p>{text}</p><a>Check Price</a>")),
    "hotels with counts": shop(rated(_STARS, rest='<b class="name">{title}</b><p>{text}</p><i>{n} reviews</i><i>Free on {day:%b %d}</i>')),
    "a blogger's books": _page(
        "Books I reviewed", rated(_STARS, rest="<p>{text}</p><i>out on {day}</i>"), json_ld({"@type": "BlogPosting"})
    ),
    "an editor's verdict": _page(
        "Acme kettle review", "<h2>Review summary</h2>" + cards(f'<div class="review">{_STARS}{_REST}</div>', reviews=REVIEWS[:1])
    ),
    "a key to the stars": shop(rated(_STARS, rest="<strong>Very Good</strong><p>{text}</p>")),
    "the press": shop(f'<div class="press-quotes">{rated(_STARS)}</div>'),
    "under the heading Testimonials": shop(cards(f'<div class="review">{_STARS}{_REST}</div>'), "Testimonials"),
    "a widget's questions": shop(cards('<div class="yotpo-review yotpo-question"><i>{day}</i><div class="content-review">{text}</div></div>')),
}  # fmt: skip

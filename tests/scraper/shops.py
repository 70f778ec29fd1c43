"""Shop pages, and pages that only look like them. The markup and the words are model-written."""
# ruff: noqa: E501

import datetime
import json

URL = "https://shop.example/products/kettle"
# Author, title, text, stars and date.
REVIEWS = [
    ("Ann B.", "Does the job", "Boils fast and the lid has not stuck once in four months.", 5, (2025, 3, 14)),
    (
        "Raj",
        "Too loud for me",
        "It works, but you can hear it from upstairs. I give it 3 stars for that.",
        3,
        (2025, 2, 2),
    ),
    (
        "M. Okafor",
        "Leaked in a week",
        "Water ran out of the gauge. They took 20 days to answer my email.",
        1,
        (2024, 11, 23),
    ),
    ("Lena", "Good for the price", "Love it", 4, (2024, 6, 5)),
]
EXPECTED = [(text, stars, datetime.date(*day)) for _, _, text, stars, day in REVIEWS]
REPLY = "Thank you so much for taking the time to tell us about your kettle. Our team reads every word, and we will be in touch."


def stars(full, empty):
    return lambda count: full * count + empty * (5 - count)


def cards(template, row=None, reviews=REVIEWS):
    return "".join(
        template.format(
            n=number + 10001,
            author=author,
            title=title,
            text=text,
            stars=count,
            ten=2 * count,
            percent=20 * count,
            row=row and row(count),
            day=datetime.date(*day),
            reply=f"Dear {author}, {REPLY}",
        )
        for number, (author, title, text, count, day) in enumerate(reviews)
    )


def json_ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def product(reviews=REVIEWS):
    listed = [
        {
            "@type": "Review",
            "author": {"@type": "Person", "name": author},
            "name": title,
            "reviewBody": text,
            "reviewRating": {"ratingValue": str(count)},
            "datePublished": str(datetime.date(*day)),
        }
        for author, title, text, count, day in reviews
    ]
    total = {"ratingValue": "4.2", "reviewCount": 87}
    return json_ld({"@type": "Product", "name": "Steel kettle", "aggregateRating": total, "review": listed})


TILES = "".join(
    f'<li class="tile"><a href="/products/pot-{n}"><img src="{n}.jpg"><h3>Enamel pot with a lid, {n} litres</h3></a>'
    f'<span class="reviews stars" aria-label="{3.6 + n / 5:.1f} out of 5 stars"></span><span>({n}4)</span><b>${n}9</b></li>'
    for n in range(1, 7)
)


def shop(inner, heading="Customer reviews"):
    """With what surrounds reviews on every shop: an average, a histogram, a form and other products."""
    bars = "".join(
        f'<div class="rating-bar"><span>{n} stars</span><i style="width:{n}0%"></i>({n})</div>'
        for n in range(5, 0, -1)
    )
    return (
        '<!doctype html><html lang="en"><title>Kettle</title><body><nav>Hello, Signed-in Person</nav>'
        '<main><h1>Steel kettle</h1><span class="stars" aria-label="4.2 out of 5 stars"></span><p>$29</p>'
        f"<section><h2>{heading}</h2><div>{bars}</div>{inner}"
        "<form><label>Your review</label><textarea>My secret draft</textarea></form></section>"
        f"<section><h2>You may also like</h2><ul>{TILES}</ul></section></main></body></html>"
    )


WIDGETS = {
    "Judge.me": cards(
        '<div class="jdgm-rev"><span class="jdgm-rev__rating" data-score="{stars}"></span>'
        '<span class="jdgm-rev__timestamp" data-content="{day} 10:00:00 UTC"></span><span class="jdgm-rev__author">{author}</span>'
        '<b class="jdgm-rev__title">{title}</b><div class="jdgm-rev__body"><p>{text}</p></div><div class="jdgm-rev__reply">{reply}</div></div>'
    ),
    "Okendo": cards(
        '<li class="oke-w-reviews-list-item"><div class="oke-w-review"><strong class="oke-w-reviewer-name">{author}</strong>'
        '<div class="oke-stars"><span class="oke-a11yText">Rated {stars} out of 5 stars</span></div>'
        '<div class="oke-reviewContent-title">{title}</div><div class="oke-reviewContent-date">{day:%B %d, %Y}</div>'
        '<div class="oke-reviewContent-body"><p>{text}</p></div><button>Read More</button></div></li>'
    ),
    "Stamped": cards(
        '<div class="stamped-review"><div class="created">{day:%m/%d/%Y}</div><strong class="author">{author}</strong>'
        '<span class="stamped-starratings">{row}</span><h3 class="stamped-review-header-title">{title}</h3>'
        '<p class="stamped-review-content-body">{text}</p>'
        '<div class="stamped-review-reply"><p class="stamped-review-content-body">{reply}</p></div></div>',
        stars('<i class="stamped-fa stamped-fa-star"></i>', '<i class="stamped-fa stamped-fa-star-o"></i>'),
    ),
    "Bazaarvoice": '<div data-bv-show="reviews"><template shadowrootmode="open">'
    + cards(
        '<section id="bv-review-{n}"><div role="img" aria-label="{stars} out of 5 stars."></div><h3>{title}</h3>'
        '<button>{author}</button><meta itemprop="datePublished" content="{day}"><span>a year ago</span>'
        '<div id="bv-review-text-{n}">{text}</div><div>Helpful?</div></section>'
    )
    + "</template></div>",
    "Yotpo": cards(
        '<div class="yotpo-review"><span class="yotpo-user-name">{author}</span><span class="yotpo-review-date">{day:%m/%d/%y}</span>'
        '<div class="yotpo-review-stars">{row}</div><div class="content-title">{title}</div>'
        '<div class="content-review">{text}<span class="yotpo-read-more">Read More</span></div></div>',
        stars('<span class="yotpo-icon-star"></span>', '<span class="yotpo-icon-empty-star"></span>'),
    ),
    "PowerReviews": cards(
        '<div class="pr-review"><header><div class="pr-snippet-rating-decimal">{stars}</div><h2 class="pr-rd-review-headline">{title}</h2></header>'
        '<p>Submitted <time datetime="{day}T10:00:00Z">a year ago</time></p><p class="pr-rd-author-nickname">By {author}</p>'
        '<p class="pr-rd-description-text">{text}</p></div>'
    ),
    "Loox": cards(
        '<div class="grid-item-wrap"><div class="block title">{author}</div><div class="block time">{day:%m/%d/%Y}</div>'
        '<div class="block stars" aria-label="{stars} / 5 star review"></div><div class="pre-wrap main-text">{text}</div></div>'
    ),
    "WooCommerce": '<ol class="woocommerce-Reviews">'
    + cards(
        '<li class="review"><div class="star-rating"><span style="width:{percent}%"></span></div><p class="meta"><strong>{author}</strong>'
        '<time datetime="{day}"></time></p><div class="description"><p>{text}</p></div>'
        '<ul class="children"><li class="comment"><div class="description"><p>{reply}</p></div></li></ul></li>'
    )
    + "</ol>",
}

OWN_DESIGNS = {
    "microdata": cards(
        '<div itemprop="review" itemscope itemtype="https://schema.org/Review"><b itemprop="author">{author}</b>'
        '<span itemprop="reviewRating"><meta itemprop="ratingValue" content="{stars}"></span>'
        '<meta itemprop="datePublished" content="{day}"><p itemprop="reviewBody">{text}</p></div>'
    ),
    "the site's questions in the text": cards(
        '<div itemprop="review"><meta itemprop="ratingValue" content="{stars}"><time>{day}</time>'
        '<div itemprop="reviewBody"><h5>What did you think?</h5><p>{text}<i class="note">Collected by us.</i></p></div></div>'
    ),
    "no classes": cards(
        "<div><p>{row}</p><h4>{author}</h4><p>{text}</p><p>{day:%d %B %Y}</p></div>", stars("★", "☆")
    ),
    "utility classes": cards(
        '<div class="py-6 md:flex"><div class="flex"><p class="font-bold">{author}</p><p class="text-sm">{day:%b %d, %Y}</p></div>'
        '<div class="flex">{row}</div><p class="mt-2 text-sm">{text}</p></div>',
        stars('<svg class="h-4 text-yellow-400"></svg>', '<svg class="h-4 text-gray-200"></svg>'),
    ),
    "stars in a picture's name": "<table>"
    + cards(
        '<tr><td><img src="/img/stars_{stars}.gif"><br>{author}<br><small>{day}</small></td><td>{text}</td></tr>'
    )
    + "</table>",
    "a glyph for each star": cards(
        '<article class="c"><header><div>{row}</div><h3>{title}</h3></header><blockquote>{text}</blockquote>'
        "<footer>{author} on {day:%d.%m.%Y}</footer></article>",
        stars('<span class="on">★</span>', "<span>★</span>"),
    ),
    "ratings of aspects": cards(
        '<div class="item"><div class="top"><i class="rating rating-{stars}"></i><span class="who">{author}</span><span>{day}</span></div>'
        '<div class="says">{text}</div><ul><li>Value <i class="rating rating-2"></i></li><li>Looks <i class="rating rating-5"></i></li></ul></div>'
    ),
    "a longer reply without a name": cards(
        '<div class="a1"><div style="--rating: {stars};"></div><span>{author}</span><span>{day}</span><div class="t">{text}</div>'
        '<div class="z"><b>Response from the shop</b><span>2025-12-01</span><div class="t">{reply}</div></div></div>'
    ),
    "a percentage": cards(
        '<li class="review-item"><div class="review-title">{title}</div><div class="rating-result" title="{percent}%">'
        '<span style="width:{percent}%"><span>{percent}%</span></span></div><div class="review-content">{text}</div>'
        '<p class="review-author">Review by {author}</p><p>Posted on <time>{day:%m/%d/%y}</time></p></li>'
    ),
    "in German": cards(
        '<div class="bewertung"><span title="{stars},0 von 5 Sternen"></span><div>{author} schrieb am {day:%d.%m.%Y}</div>'
        "<div><p>{text}</p></div><div>War diese Bewertung hilfreich?</div></div>"
    ),
    "the day of the order too": cards(
        '<div class="avis"><span class="note">{stars}/5</span><p>{text}</p>'
        "<p><b>{author}</b> le {day:%d/%m/%Y} suite à une commande du 20/01/2024</p></div>"
    ),
    "paragraphs in the card itself": cards(
        '<div class="review"><div class="rating" data-rating="{stars}"></div><h4>{title}</h4><p>{text}</p>'
        '<p class="by">{author}, {day:%B %d, %Y}</p></div>'
    ),
    "terms and descriptions": "<dl>"
    + cards(
        '<dt><a href="/review/view/id/{n}">{title}</a> Review by <span>{author}</span></dt>'
        '<dd><div class="rating-box"><div class="rating" style="width:{percent}%"></div></div>{text} '
        '<small class="date">(Posted on {day:%m/%d/%Y})</small></dd>'
    )
    + "</dl>",
    "a score in words": cards(
        '<div class="entry"><div><span>{author}</span><span>{day}</span></div><div>Rating: {stars}/5</div><div>{text}</div></div>'
    ),
    "a picture for each star": cards(
        '<div class="x"><div>{row}</div><div>{author} | {day:%d %b %Y}</div><div><span>{text}</span></div></div>',
        stars('<img src="/i/star-full.svg">', '<img src="/i/star-empty.svg">'),
    ),
    "stars named in a word": cards(
        '<div class="x"><p class="star-rating {row}"></p><b>{author}</b><time>{day}</time><p>{text}</p></div>',
        lambda count: ["One", "Two", "Three", "Four", "Five"][count - 1],
    ),
    "two layers of stars": cards(
        '<div class="r"><div class="stars"><div class="stars-back">★★★★★</div><div class="stars-front" style="width: {percent}%">★★★★★</div></div>'
        "<p>{text}</p><cite>{author}</cite><time>{day}</time></div>"
    ),
    "a custom element": cards(
        '<review-card><star-rating value="{stars}"></star-rating><template shadowrootmode="open"><b>{author}</b>'
        "<div>{text}</div><small>{day}</small></template></review-card>"
    ),
    "an icon font": cards(
        '<div class="comment"><div class="c1">{row}</div><div class="c2">{author} - {day:%d/%m/%Y}</div><div class="c3">{text}</div></div>',
        stars('<i class="material-icons">star</i>', '<i class="material-icons">star_border</i>'),
    ),
    "only the filled stars": cards(
        '<div class="card"><div class="card-body"><h5>{author}</h5><div>{row}</div><p class="card-text">{text}</p><small>{day}</small></div></div>',
        stars('<i class="fa fa-star"></i>', ""),
    ),
    "stars beside the name": cards(
        '<div class="row"><div class="col"><strong>{author}</strong> {row} <em>{day}</em></div><div class="col">{text}</div></div>',
        stars('<span class="fa fa-star checked"></span>', '<span class="fa fa-star"></span>'),
    ),
}

ARTICLE = json_ld({"@type": "Article", "author": {"name": "An Editor"}})
NOT_REVIEWS = {
    "a category": shop(f"<ul>{TILES}</ul>", "Best reviewed"),
    "comments": shop(
        cards('<li class="comment"><b class="author">{author}</b><time>{day}</time><p>{text}</p></li>')
    ),
    "questions": shop(
        '<div class="reviews-questions">'
        + cards(
            '<div class="review-question"><b class="author">{author}</b><time>{day}</time><p>{text}</p></div>'
        )
        + "</div>"
    ),
    "a forum with ranks": "<html><body><h1>Which kettle?</h1>"
    + cards(
        '<div class="post"><a href="/members/{n}">{author}</a><img src="rank_stars_{stars}.gif"><time>{day}</time><p>{text}</p></div>'
    )
    + "</body></html>",
    "comments with votes": shop(
        cards(
            '<li class="comment" data-comment-score="{stars}"><div class="comment-score"><b>{stars}</b></div>'
            '<p>{text}</p><a href="/users/{n}">{author}</a><time>{day}</time></li>'
        )
    ),
    "an index of editors' reviews": shop(
        cards(
            '<article class="review-card"><h3><a href="/reviews/kettle-{author}-review">{title}</a></h3><span class="stars-{stars}"></span>'
            '<p>{text}</p><span class="author">{author}</span><time>{day}</time></article>'
        )
    ),
    "an editor's scores": shop(
        ARTICLE
        + cards(
            '<div class="review-score"><h3>{title}</h3><span class="rating">{stars}/5</span><p>{text}</p></div>'
        )
    ),
    "an editor's markup": shop(
        ARTICLE + json_ld({"@type": "Review", "author": {"name": "An Editor"}, "reviewBody": REVIEWS[0][2]})
    ),
    "testimonials": shop(
        '<div class="testimonials">'
        + cards('<div><i class="stars-5"></i><q>{text}</q><cite>{author}</cite></div>')
        + "</div>"
    ),
    "a form's labels": shop(
        "".join(
            f'<div class="review-option"><span aria-label="{n} stars"></span><p>{label}</p></div>'
            for n, label in enumerate(
                (
                    "Could not be worse",
                    "Not so good",
                    "It is all right",
                    "Rather good",
                    "Could not be better",
                ),
                1,
            )
        )
    ),
    "an unfilled template": shop(
        '<div itemprop="review"><i class="stars-5"></i><p itemprop="reviewBody">{{ review.text }}</p></div>'
    ),
    "no reviews yet": shop(
        '<div class="reviews"><p class="review-empty">Be the first to write a review.</p></div>'
    ),
}

"""More ways to draw reviews, and to look like them: one for each kind. All is model-written."""
# ruff: noqa: E501

from tests.scraper.shops import REVIEWS, cards, json_ld, shop, stars

_STARS = '<i class="stars-{stars}"></i>'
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
    "a title at the end of the text": rated(_STARS, rest='<time>{day}</time><b class="author">{author}</b><div class="content">{text}<span class="reviewTitle">{title}</span></div>'),
    "answers to the shop's questions": cards(f'<div class="main-questions">{_STARS}<i>Verified Buyer</i>{_REST}</div>'),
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
    "a row of stars on a row of blanks": rated(
        '<div class="stars"><div class="under">' + '<i class="star"></i>' * 5 + '</div><div class="over">{row}</div></div>',
        stars('<i class="star-on"></i>', '<i class="star"></i>'),
    ),
    "a row cut to a width": rated('<div><div style="width:{percent}%">' + '<i class="star"></i>' * 5 + "</div></div>"),
    "a cover over the stars": rated(
        '<div class="stars"><b>★★★★★</b><b class="cover" style="width:{row}%"></b></div>', lambda count: 100 - 20 * count
    ),
    "a width in ems": rated('<span class="rating"><span style="width:{stars}em"></span></span>'),
    "a bare number as a label": rated('<span class="stars" title="{stars}"></span>'),
    "a variable with a longer name": rated('<span style="--shown-rating: {stars}"></span>'),
    "a class in Spanish": rated('<span class="valoracion{stars}"></span>'),
    "a background": rated('<span style="background:url(/i/stars-{stars}.png)"></span>'),
    "a picture that loads late": rated('<img data-src="/i/{stars}-stars.svg">'),
    "stars known by their gold": rated("<div>{row}</div>", stars('<i style="color:#ffdc0f"></i>', '<i style="color:#eee"></i>')),
    "each star in a list item": rated("<ul>{row}</ul>", stars('<li><i class="fas fa-star"></i></li>', '<li><i class="far fa-star"></i></li>')),
    "each star with a label": row_of('<img src="on.png" alt="1 star">', '<img src="off.png" alt="0 stars">'),
    "each star with a gradient": rated(
        '<div class="stars">{row}</div>',
        lambda count: "".join(f'<svg><stop offset="{int(n < count)}"/><path fill="url(#g{n})"/></svg>' for n in range(5)),
    ),
    "stars of two tags": row_of("<b>★</b>", "<span>★</span>"),
    "a number and one star": rated('<div><span>{stars}.0</span><svg class="star"></svg></div>'),
    "a score in pieces": rated("<div><b>{stars}</b><span>/</span><span>5</span></div>"),
    "an aspect first": rated('<div class="rating-slider" aria-label="Size, 2 out of 5"></div><div><i class="stars-{stars}"></i></div>'),
    "stars in the text's box": rated("", rest=_REST.replace("{text}", '<img alt="{stars} stars"><br>{text}')),
    "a signature in the text's box": rated(_STARS, rest="<p>{text}<br><small>{author}, {day}</small></p>"),
    "a date in pieces": rated(_STARS, rest=_REST.replace("{day}", "<b>{day:%d}</b> <b>{day:%b}</b> <b>{day:%Y}</b>")),
    "the year in a tooltip": rated(_STARS, rest=_REST.replace("{day}", '<abbr title="{day}">{day:%b %d}</abbr>')),
    "a short year": rated(_STARS, rest=_REST.replace("{day}", "{day:%d %b %y}")),
    "a long byline": rated(
        _STARS, rest="<div>Reviewed by {author} of Newcastle upon Tyne on {day:%d %B %Y}, who bought the large steel kettle in matt black</div><p>{text}</p>"
    ),
    "a title on some": cards(
        '<div class="item">' + _STARS + "{row}<div>{text}</div><div>{author}</div><div>{day}</div></div>",
        lambda count: "<div>Worth a look</div>" * (count > 3),
    ),
    "a reply that greets": rated(
        _STARS, rest=_REST + "<div><div>Hi {author}, we are so glad that you wrote, and we will pass all of this on to the people who make it.</div></div>"
    ),
    "a reply as a card": rated(_STARS, rest=_REST + '</div><div class="item reply"><span>2025-12-01</span><p>{reply}</p>'),
    "the product that was bought": rated('<h3><a href="/products/pot-{n}">Enamel pot</a></h3>' + _STARS),
    "a heading that links to the card": rated('<h3><a href="/comment/{n}#comment-{n}">{title}</a></h3>' + _STARS),
    "teasers above the list": "<div>"
    + cards('<div class="top">' + _STARS + "<span>{day}</span><p>{text:.45}…</p></div>", reviews=REVIEWS[:2])
    + f"</div><div>{rated(_STARS)}</div>",
    "microdata around the text alone": rated(_STARS, rest=_REST.replace("<p>{text}</p>", '<div itemprop="review"><p itemprop="reviewBody">{text}</p></div>')),
    "microdata with the product's average": cards(
        '<div itemprop="review"><div itemprop="aggregateRating"><meta itemprop="ratingValue" content="4.2"></div>'
        '<meta itemprop="ratingValue" content="{stars}"><time>{day}</time><p itemprop="reviewBody">{text}</p></div>'
    ),
    "microdata in attributes": cards(
        '<div itemprop="review"><span itemprop="ratingValue" content="{stars}"></span>'
        '<span itemprop="datePublished" content="{day}"></span><span itemprop="reviewBody" content="{text}"></span></div>'
    ),
    "a head and a body with nothing around them": cards(
        '<div class="head">' + _STARS + '<b>{author}</b> <span>{day}</span></div><div class="says">{text}</div>'
    ),
    "two rows of a table": "<table>"
    + cards("<tr><td>{author}</td><td>{day}</td><td>" + _STARS + "</td></tr><tr><td>{text}</td></tr>")
    + "</table>",
    "glyphs before the title": rated("<h4>{row} {title}</h4>", stars("★", "☆")),
    "a sentence that gives the rating": rated("", rest="<p><b>{author}</b> rated it {stars} out of 5 on {day}</p><p>{text}</p>"),
    "a rating as JSON": rated("""<div data-rating='{{"rating":"{stars}.0","total":5}}'></div>"""),
    "a slider's value": rated('<div class="rating" aria-valuenow="{stars}"></div>'),
    "a picture named by a digit": rated('<img class="rating" src="/i/{stars}.gif">'),
    "a gradient over glyphs": rated('<b class="stars" style="background:linear-gradient(90deg, gold {percent}%, grey 0)">★★★★★</b>'),
    "clipped stars": rated('<b class="stars" style="clip-path:inset(0 {row}% 0 0)"></b>', lambda count: 100 - 20 * count),
    "a bar in a wrapper": rated('<div class="rating"><div><div style="width:{percent}%"></div></div></div>'),
    "a tick after the stars": rated('<div>{row}<i class="tick"></i></div>', stars('<i class="star"></i>', '<i class="star-o"></i>')),
    "drawings in wrappers": rated("<div>{row}</div>", stars('<div><svg fill="#222"></svg></div>', '<div><svg fill="#ddd"></svg></div>')),
    "a font's own characters": row_of("<i>\ue838</i>", "<i>\ue83a</i>"),
    "a label and then a number": rated("<div><span>Rating:</span> <span>{stars}</span></div>"),
    "a photo with a date of its own": rated(_STARS, rest=_REST + '<img data-timestamp="1546300800">'),
    "a loose date and a loose text": rated(_STARS, rest="<b>{author}</b> on {day}<br>{text}"),
    "a title and a name in the text's box": rated(
        _STARS, rest='<div><h4>{title}</h4>{text}<div class="author">{author}</div></div><time>{day}</time>'
    ),
    "a word amid the classes": rated('<div class="stars {row} left"></div>', lambda count: ["one", "two", "three", "four", "five"][count - 1]),
    "a digit in a folder of stars": rated('<div><img src="/star_rating/{stars}.gif"></div>'),
    "tenths before the word": rated('<img src="/i/{stars}0_stars.png">'),
    "an older microdata's rating": rated('<span itemprop="rating" content="{stars}"></span>'),
    "filled stars loose in the card": rated("{row}", stars('<i class="fa fa-star"></i>', "")),
    "stars in links in list items": rated("<ul>{row}</ul>", stars('<li><a><i class="fas fa-star"></i></a></li>', '<li><a><i class="far fa-star"></i></a></li>')),
    "striped cards": cards('<div class="{row}">' + _STARS + _REST + "</div>", lambda count: "even" if count == 3 else "odd"),
    "a title that leads to the review": rated('<h3><a href="/kettle/reviews/{stars}/">{title}</a></h3>' + _STARS),
    "the order's day around the review's": rated(_STARS, rest=_REST.replace("{day}", "<i>{day}</i> (ordered 2024-01-20)")),
    "a run that starts with the date": cards('<hr><div>{day} by {author}</div><div>' + _STARS + '</div><div class="says">{text}</div>'),
    "questions drawn alike in the next tab": f"<div>{rated(_STARS)}</div><div>"
    + cards('<div class="item">' + _REST.replace("{text}", "Does filter {n} fit it?") + "</div>")
    + "</div>",
    "a recommendation after the text": rated(_STARS, rest=_REST + "<p>Yes, I recommend this product.</p>"),
    "a glyph in each span, loose in the card": rated("{row}", stars("<span>⭐</span>", "")),
    "a dash before a loose text": rated(_STARS, rest="<b>{author}</b> — {text}<div>{day}</div>"),
    "a paragraph about the writer": rated(_STARS, rest="<i>{day}</i><div><p><b>{author}</b>, a regular</p><p>{text}</p></div>"),
    "a link to the writer's profile": rated(_STARS, rest=_REST + "<a>View profile</a>"),
    "in the form for writing one": f'<form><div id="review">{rated("<i class=stars-{stars}></i>")}</div><textarea></textarea></form>',
    "in the form for voting": f'<form id="reviews-list">{rated("<i class=stars-{stars}></i>")}</form>',
    "a label in Indonesian": rated('<span aria-label="{stars} bintang"></span>'),
    "a Korean label with no space": rated("<span>5점만점에 {stars}점</span>"),
    "a meter": rated('<meter max="5" value="{stars}"></meter>'),
    "stars that share two masks": row_of('<svg><path mask="url(#half-all)"/></svg>', '<svg><path mask="url(#half-none)"/></svg>'),
    "stars that are ticked": row_of('<span aria-checked="true"></span>', '<span aria-checked="false"></span>'),
    "a state under any name": row_of('<svg data-lit="on"></svg>', '<svg data-lit="off"></svg>'),
    "icons by name": row_of('<ion-icon name="star"></ion-icon>', '<ion-icon name="star-outline"></ion-icon>'),
    "the overall rating after an aspect's": rated('<div>Ease of cleaning <i class="stars-2"></i></div><div class="overall">' + _STARS + "</div>"),
    "a featured card": cards('<div class="{row}">' + _STARS + _REST + "</div>", lambda count: "pick" if count == 5 else "item"),
    "a box about the writer": rated(_STARS + "<div><span>{author}</span><br>Head of catering at a school for {n} pupils<br>Has owned it for a year</div>", rest="<i>{day}</i><p>{text}</p>"),
    "a title with a class for its size": rated(_STARS + '<h4 class="text-lg">{title}, when all is said and done</h4>'),
    "a portrait that leads where the name does": rated('<a href="/x/{n}"><img></a><div class="reviewer"><a href="/x/{n}">{author}</a></div>' + _STARS),
    "the order's day under a caption": rated(_STARS + "<div><span>Order date</span><span>2024-01-20</span></div>"),
    "the day of purchase first": rated(_STARS + "<div>Date of purchase: 2024-01-20</div>"),
    "a reply with a more exact day": rated(
        _STARS, rest=_REST + '<div><time datetime="2025-12-01"></time><p>{reply}</p></div>'
    ),
    "a merchant's comment": rated(_STARS, rest=_REST + '<div class="merchant-comment"><time datetime="2025-12-01"></time>Noted.</div>'),
}  # fmt: skip


def _page(heading, inner, data=""):
    return f"<!doctype html><html><body>{data}<main><h1>{heading}</h1>{inner}</main></body></html>"


def _posts(about_the_writer):
    return _page("Reviews forum", cards(f'<div class="post">{about_the_writer}{_REST}</div>'))


def _sampled(name, author, text):
    review = {"@type": "Review", "author": author, "reviewBody": text}
    return {"@type": "Product", "name": name, "aggregateRating": {"ratingValue": 4}, "review": review}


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
    "questions under their heading": shop(f'<div id="reviews">{cards(f"<div class=review>{_REST}</div>")}</div>', "Questions and answers"),
    "praise in a slider": shop(cards('<div class="review slide"><i class="stars-5"></i><p>{text}</p><b class="author">{author}</b>Verified buyer</div>')),
    "praise in quotation marks": shop(cards('<div class="review"><i class="stars-5"></i><p>“{text}”</p><cite>{author}</cite></div>')),
    "one editor's picks": shop(rated(_STARS, rest=_REST.replace("{author}", "By Jane Doe"))),
    "picks with a shop's link": shop(rated(_STARS, rest=_REST + "<a>View at Acme</a>")),
    "an index without headings": shop(rated('<a href="/film/{n}">{title}</a>' + _STARS)),
    "courses with averages": shop(rated('<span class="rating">4.7</span><span>{n} ratings</span>')),
    "a forum that counts reactions": _posts(_STARS + "<dl><dt>Reaction score</dt><dd>{n}</dd></dl>"),
    "a bar with nothing in it": shop(rated('<div class="stars"><div class="star-fill" style="width:0px"></div><div class="star" style="width:0"></div></div>')),
    "comments with stars under an article": _page(
        "Sourdough", "<h2>Reviews</h2>" + cards(f'<li class="comment">{_STARS}{_REST}</li>'), json_ld({"@type": "BlogPosting"})
    ),
    "a recipe with no data": _page("Sourdough", '<ol class="recipe-instructions"></ol><h2>Reviews</h2>' + rated(_STARS)),
    "records with a release date": shop(rated(_STARS, rest="<p>{text}</p><i>Release date: {day}</i>")),
    "a slider's dots": shop(rated('<div><span class="bg-amber"></span><span></span><span></span></div>')),
    "comments drawn by Angular": shop(rated('<div><i class="ng-star-inserted"></i></div>')),
    "a description marked up as a review": shop(f'<div itemprop="review"><p itemprop="reviewBody">{REVIEWS[0][2]}</p></div>'),
    "photos with their makers": shop(f'<div class="gallery">{rated(_STARS, rest="<b class=author>{author}</b><p>{text}</p>")}</div>'),
    "a category's data": _page(
        "Kettles",
        json_ld({"@type": "ItemList", "itemListElement": [_sampled(f"Kettle {n // 2}", *REVIEWS[n][:3:2]) for n in range(4)]}),
    ),
    "a firm's praise of itself": _page("Acme", json_ld(_sampled("Acme", "Acme", REVIEWS[0][2]))),
    "an editor's data with an average": _page("Acme kettle review", json_ld(_sampled("Kettle", "Jane", REVIEWS[0][2]))),
    "meters of a poll": shop(rated('<meter max="100" value="{percent}"></meter>', rest="<b>{title}</b><p>{text}</p><i>{day}</i>")),
    "comments on a product": shop(cards(f'<div class="product-comment">{_REST}</div>'), "Comments"),
    "a lone offer with a deadline": shop('<div><i class="stars-5"></i><b>Enamel Pot</b><p>Holds two litres.</p><i>Order by 2025-03-14</i></div>'),
    "an unsigned summary": shop('<div><i class="stars-5"></i><p>Buyers like it.</p><i>As of 2025-03-14</i></div>'),
    "a widget's questions": shop(cards('<div class="yotpo-review yotpo-question"><i>{day}</i><div class="content-review">{text}</div></div>')),
}  # fmt: skip

"""The same four reviews, in the shapes that exporters give them."""

import csv
import datetime
import io
import json
from types import SimpleNamespace

import pytest

from tests.backend.tables.samples import TEXTS

REPLY = "Thank you so much for taking the time to write to us. We are sorry, and hope to see you soon"
REVIEWS = [
    SimpleNamespace(
        text=text,
        id=f"R{n}XK",
        item=f"b0item000{n // 2}",
        item_name=("Folding stool", "Garden bench")[n // 2],
        title=("Squeaky", "Does the job", "Mended", "Small")[n],
        rating=(2, 5, 5, 4)[n],
        date=datetime.date(2019, 3 + n, 9 + 2 * n),
        unix=int(datetime.datetime(2019, 3 + n, 9 + 2 * n, 12, tzinfo=datetime.UTC).timestamp()),
        verified=bool(n % 2),
        reviewer=f"u{n}77",
        name=("Ann Lee", "Bo Kim", "Cy Orr", "Di Fox")[n],
        reviewer_reviews=(3, 40, 7, 120)[n],
        link=f"https://example.com/review/{n}",
    )
    for n, text in enumerate(TEXTS)
]
PRODUCTS = [REVIEWS[:2], REVIEWS[2:]]
SCRAPED = "2026-02-01T08:00:00.000Z"


def table(row, delimiter=",", of=REVIEWS):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(row(of[0])), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(map(row, of))
    return text.getvalue()


def array(row):
    return json.dumps(list(map(row, REVIEWS)))


def by_line(row):
    return "\n".join(json.dumps(row(review)) for review in REVIEWS)


def apify_amazon(r):
    return {
        **{"productAsin": r.item, "variantAsin": f"V{r.id}", "ratingScore": r.rating, "reviewTitle": r.title},
        **{"reviewUrl": r.link, "reviewReaction": "One person found this helpful", "reviewId": r.id},
        **{"reviewedIn": f"Reviewed in the United States on {r.date:%B %d, %Y}", "date": str(r.date)},
        **{
            "reviewDescription": r.text,
            "isVerified": r.verified,
            "isAmazonVine": False,
            "userId": r.reviewer,
        },
        **{"reviewImages": [], "position": 1, "totalCategoryRatings": 900, "filterByRating": "allStars"},
    }


def apify_maps(r):
    return {
        **{"reviewerId": r.reviewer, "reviewerUrl": f"https://example.com/{r.reviewer}", "name": r.name},
        **{"reviewerNumberOfReviews": r.reviewer_reviews, "isLocalGuide": True, "text": r.text},
        **{"textTranslated": f"{r.text} (translated)", "publishAt": "6 years ago", "likesCount": 0},
        **{"publishedAtDate": f"{r.date}T12:00:00.000Z", "reviewId": r.id, "reviewUrl": r.link},
        **{
            "stars": r.rating,
            "rating": None,
            "responseFromOwnerDate": SCRAPED,
            "responseFromOwnerText": REPLY,
        },
        **{"reviewDetailedRating": {"Food": 3}, "placeId": r.item, "location": {"lat": 1.5, "lng": 2.5}},
        **{"title": r.item_name, "totalScore": 4.3, "reviewsCount": 210, "scrapedAt": SCRAPED},
        "url": f"https://example.com/{r.item}",
    }


def outscraper(r):
    return {
        **{"query": "cafes", "name": r.item_name, "place_id": r.item, "rating": 4.1, "reviews": 210},
        **{"reviews_link": "https://example.com/all", "reviews_per_score_1": 4, "review_id": r.id},
        **{"author_title": r.name, "author_id": r.reviewer, "author_reviews_count": r.reviewer_reviews},
        **{"author_ratings_count": 2, "review_text": r.text, "owner_answer": REPLY, "review_link": r.link},
        **{"owner_answer_timestamp": 1700000000, "review_rating": r.rating, "review_timestamp": r.unix},
        **{"review_datetime_utc": f"{r.date:%m/%d/%Y} 12:00:00", "review_likes": 1, "reviews_id": "-55"},
    }


def oxylabs(r):
    stamp = f"Reviewed in the United Kingdom {r.date:%d %B %Y}"
    return {"id": r.id, "title": r.title, "author": r.reviewer, "rating": r.rating, "content": r.text} | {
        **{"timestamp": stamp, "is_verified": r.verified, "product_attributes": "Colour: Grey"}
    }


def bright_data(r):
    return {
        **{"url": f"https://example.com/{r.item}", "product_name": r.item_name, "product_rating": 4.4},
        **{"product_rating_max": 5, "product_rating_count": 88, "rating": r.rating, "author_name": r.name},
        **{"asin": r.item, "review_header": r.title, "review_id": r.id, "review_text": r.text},
        **{"author_id": r.reviewer, "badge": "Verified Purchase", "review_country": "United States"},
        **{"review_posted_date": f"{r.date:%B %d, %Y}", "helpful_count": 2, "is_amazon_vine": False},
        **{"is_verified": r.verified, "timestamp": SCRAPED},
    }


def datafiniti(r):
    return {
        **{"id": r.item, "dateAdded": SCRAPED, "dateUpdated": SCRAPED, "name": r.item_name, "brand": "Acme"},
        **{
            "categories": "Furniture,Garden Furniture,Seats and Stools,Outdoor Living,All Departments,Sale "
            * 3
        },
        **{
            "reviews.date": f"{r.date}T00:00:00.000Z",
            "reviews.dateAdded": SCRAPED,
            "reviews.dateSeen": SCRAPED,
        },
        **{"reviews.didPurchase": r.verified, "reviews.doRecommend": True, "reviews.id": r.id},
        **{"reviews.numHelpful": 1, "reviews.rating": r.rating, "reviews.sourceURLs": r.link},
        **{"reviews.text": r.text, "reviews.title": r.title, "reviews.userCity": "Leeds"},
        "reviews.username": r.reviewer,
    }


def google_play(r):
    return {
        **{
            "reviewId": r.id,
            "userName": r.reviewer,
            "userImage": "https://example.com/a.png",
            "content": r.text,
        },
        **{
            "score": r.rating,
            "thumbsUpCount": 3,
            "reviewCreatedVersion": "2.1.14",
            "at": f"{r.date} 10:00:00",
        },
        **{"replyContent": REPLY, "repliedAt": SCRAPED, "appVersion": "2.1.14", "appId": r.item},
    }


def play_console(r):
    return {
        **{"Package Name": r.item, "App Version Code": 7, "Reviewer Language": "en", "Device": "a52"},
        **{"Review Submit Date and Time": f"{r.date}T10:00:00Z", "Review Last Update Date and Time": SCRAPED},
        **{"Star Rating": r.rating, "Review Title": r.title, "Review Text": r.text},
        **{"Developer Reply Text": REPLY, "Review Link": r.link},
    }


def google_business(r):
    stars = ("ONE", "TWO", "THREE", "FOUR", "FIVE")[r.rating - 1]
    return {
        **{"reviewId": r.id, "reviewer": {"displayName": r.reviewer}, "starRating": stars, "comment": r.text},
        **{"createTime": f"{r.date}T10:00:00.123456Z", "updateTime": SCRAPED},
        **{"reviewReply": {"comment": REPLY, "updateTime": SCRAPED}, "name": f"accounts/1/reviews/{r.id}"},
    }


def judge_me(r):
    return {
        **{"title": r.title, "body": r.text, "rating": r.rating, "review_date": f"{r.date} 10:00:00 UTC"},
        **{"source": "email", "curated": "ok", "reviewer_name": r.name, "reviewer_email": r.reviewer},
        **{"product_id": r.item, "product_handle": f"the-{r.item}", "reply": REPLY, "reply_date": SCRAPED},
        **{"picture_urls": "", "location": "Leeds"},
    }


def mcauley_2018(r):
    return {
        **{"overall": float(r.rating), "vote": "2", "verified": r.verified, "reviewerID": r.reviewer},
        **{"reviewTime": f"{r.date:%m %d, %Y}", "asin": r.item, "style": {"Color:": " Grey"}},
        **{"reviewerName": r.name, "reviewText": r.text, "summary": r.title, "unixReviewTime": r.unix},
    }


def mcauley_2023(r):
    return {
        **{"rating": float(r.rating), "title": r.title, "text": r.text, "images": [{"url": r.link}]},
        **{"asin": f"V{r.id}", "parent_asin": r.item, "user_id": r.reviewer, "timestamp": r.unix * 1000},
        **{"helpful_vote": 0, "verified_purchase": r.verified},
    }


def apify_places(own):
    place = {"title": own[0].item_name, "description": REPLY, "placeId": own[0].item, "totalScore": 4.3}
    kept = ["name", "text", "publishedAtDate", "reviewId", "reviewerId", "stars", "responseFromOwnerText"]
    return place | {f"reviews/{n}/{key}": apify_maps(r)[key] for n, r in enumerate(own) for key in kept}


def trustpilot(r):
    return {
        **{"reviewBody": r.text, "ratingValue": r.rating, "datePublished": str(r.date), "companyId": "acme"},
        **{"numberOfReviews": r.reviewer_reviews, "totalReviews": 812},
    }


def headed(names, *fields):
    return table(
        lambda r: dict(zip(names.split(";"), ("2018-01-05", *(getattr(r, f) for f in fields)), strict=True))
    )


def in_columns(names, yes, no):
    def row(r):
        cells = r.item, r.text, r.rating, f"{r.date:%d.%m.%Y}", yes if r.verified else no
        return dict(zip(names.split(";"), cells, strict=False))

    return table(row, ";")


def plain(r):
    return {"text": r.text, "rating": r.rating, "date": str(r.date), "comments": [{"text": REPLY}]}


EXPORTS = {
    "Apify, Amazon": (array(apify_amazon), "id item title verified reviewer link"),
    "Apify, Amazon, as CSV": (table(apify_amazon), "id item title verified reviewer link"),
    "Apify, maps": (array(apify_maps), "id item item_name reviewer reviewer_reviews link"),
    "Outscraper": (table(outscraper), "id item item_name reviewer reviewer_reviews link"),
    "Oxylabs": (
        json.dumps(
            {
                "results": [
                    {
                        "content": {"reviews": list(map(oxylabs, own)), "asin": own[0].item, "rating": 4.5}
                        | {"product_name": own[0].item_name},
                        "job_id": "71",
                    }
                    for own in PRODUCTS
                ]
            }
        ),
        "id item item_name title verified reviewer",
    ),
    "Bright Data": (by_line(bright_data), "id item item_name title verified reviewer"),
    "Datafiniti": (table(datafiniti), "id item item_name title verified reviewer link"),
    "Google Play": (table(google_play), "id item reviewer"),
    "Play Console": (table(play_console).encode("utf-16"), "item title link"),
    "Google Business": (json.dumps({"reviews": list(map(google_business, REVIEWS))}), "id reviewer"),
    "Judge.me": (table(judge_me), "item title reviewer"),
    "McAuley 2018": (by_line(mcauley_2018), "item title verified reviewer"),
    "McAuley 2023": (by_line(mcauley_2023), "item title verified reviewer"),
    "a seller's": (in_columns("SKU;Comment;Score;Submitted;Verified", "WAAR", "ONWAAR"), "item verified"),
    "German": (
        in_columns("Produkt;Bewertungstext;Sterne;Datum;Verifizierter Kauf", "WAHR", "FALSCH"),
        "item verified",
    ),
    "Italian": (
        in_columns("Prodotto;Recensione;Voto;Data;Acquisto verificato", "VERO", "FALSO"),
        "item verified",
    ),
    **{
        names: (headed(names, "item", "reviewer", "rating", "title", "text", "date"), "item reviewer title")
        for names in (
            "Bestelldatum;Artikelbezeichnung;Kundenname;Bewertung;Überschrift;Kommentar;Erstellt am",
            "Fecha de pedido;Nombre del producto;Nombre del cliente;Valoración;Título;Comentario;Fecha",
            "Date de commande;Référence;Nom;Note;Titre;Avis;Date de l'avis",
            "注文日;商品名;投稿者;評価;タイトル;レビュー本文;投稿日",
            "read_at;book_id;user_id;rating;title;review_text;date_added",
        )
    },
    "Apify, reviews side by side": (table(apify_places, of=PRODUCTS), "id item item_name reviewer"),
    "reviews as JSON in a cell": (
        table(lambda own: {"id": own[0].item, "reviews": json.dumps(list(map(plain, own)))}, of=PRODUCTS),
        "item",
    ),
    "names that nobody knows": (in_columns("Tuote;Arvostelu;Tähdet;Päivä", "", ""), ""),
    "a product a line": (
        "\n".join(
            json.dumps({"id": own[0].item, "description": REPLY, "reviews": list(map(plain, own))})
            for own in PRODUCTS
        ),
        "item",
    ),
    "lists by product": (json.dumps({own[0].item: list(map(plain, own)) for own in PRODUCTS}), "item"),
    "reviews by id": (json.dumps({review.id: plain(review) for review in REVIEWS}), ""),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_each_field_comes_from_the_right_column(read, export):
    content, others = EXPORTS[export]
    rows, fields = read(content, "export"), {"text", "rating", "date", *others.split()}
    assert rows.account.columns.keys() - {"vine"} == fields
    assert not rows.account.unreadable
    for field in fields - {"item_name", "link"}:
        assert [getattr(row.review, field) for row in rows] == [getattr(review, field) for review in REVIEWS]
    for field in fields & {"item_name", "link"}:
        assert rows[0].cells[rows.account.columns[field]] == getattr(REVIEWS[0], field)


def test_the_account_names_each_column(read):
    told = read(table(google_play)).told
    assert "Read 4 rows as a table, separated by commas, in utf-8." in told
    assert "text from 'content'" in told
    assert "Not used: 'userImage', 'thumbsUpCount'" in told


@pytest.mark.parametrize("other", ["product_description", "address", "owner_answer", "Notiz"])
def test_short_reviews_are_not_passed_over_for_longer_cells(read, other):
    rows = read(table(lambda r: {other: r.text, "review": r.title}))
    assert rows.account.columns == {"text": "review"}


@pytest.mark.parametrize("form", [table, array])
@pytest.mark.parametrize(
    ("good", "bad"), [("likedText", "dislikedText"), ("Positive_Review", "Negative_Review"), ("pros", "cons")]
)
def test_a_review_in_two_halves_is_read_whole(read, form, good, bad):
    def row(r):
        halves = {
            bad: (r.title, "No Negative", None, r.title)[REVIEWS.index(r)],
            good: r.text * (r.rating != 4),
        }
        return halves | {"Review_Total_Negative_Word_Counts": 3, "propertyResponse": REPLY, "score": r.rating}

    texts = [row.review.text for row in read(form(row), "export")]
    assert texts == [f"{TEXTS[0]}\nSqueaky", TEXTS[1], TEXTS[2], "Small"]


def test_a_whole_text_beats_its_pros_and_cons(read):
    rows = read(table(lambda r: {"pros": r.title, "cons": r.name, "body": r.text}))
    assert rows.account.columns == {"text": "body"}


def test_side_by_side_no_review_is_lost_and_none_made_up(read):
    rows = read(
        "asin,reviews/0/text,reviews/1/text,reviews/10/text,reviews/2/text\nA,a,b,d,c\nB,,,,\nC,e,,,\n"
    )
    assert [(row.number, row.review.text) for row in rows] == list(zip((2, 2, 2, 2, 4), "abcde", strict=True))
    assert "1 row without reviews" in rows.told


def test_a_count_of_reviews_is_the_reviewers_if_it_varies_within_an_item(read):
    assert read(table(trustpilot)).account.columns["reviewer_reviews"] == "numberOfReviews"


def test_an_id_that_many_texts_share_is_the_items(read):
    rows = read("Id,Title,text\n" + "".join(f"B{n // 4},Book {n // 4},{TEXTS[2][n:40]}\n" for n in range(8)))
    assert rows.account.columns == {"text": "text", "item": "Id", "item_name": "Title"}

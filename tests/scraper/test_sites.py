import pytest

from unshill_scraper import UnsupportedPage, belongs_to, listing_id, read_blocks, site_name


@pytest.mark.parametrize(
    "url",
    [
        "https://www.amazon.com/dp/B0FIXTURE1",
        "http://amazon.com/dp/b0fixture1/",
        "www.amazon.com/Some-Kettle/dp/B0FIXTURE1/ref=sr_1_1?th=1#customerReviews",
        "https://smile.AMAZON.com:443/gp/product/B0FIXTURE1?psc=1",
        "https://www.amazon.com/-/es/Hervidor/dp/B0FIXTURE1",
        "https://www.amazon.com/Some-Kettle/product-reviews/B0FIXTURE1/ref=cm_cr?pageNumber=2",
        "https://www.amazon.com/portal/customer-reviews/B0FIXTURE1/ref=acr",
        "https://www.amazon.com/gp/aw/d/B0FIXTURE1",
        "https://www.amazon.com/gp/aw/reviews/B0FIXTURE1",
        "https://www.amazon.com/exec/obidos/ASIN/B0FIXTURE1",
    ],
)
def test_variants_of_a_product_url_are_one_listing(url):
    assert listing_id(url) == "amazon.com:B0FIXTURE1"
    assert read_blocks(url, []).listing.url == "https://www.amazon.com/dp/B0FIXTURE1"


def test_storefronts_are_separate_listings():
    assert listing_id("https://www.amazon.com.be/dp/013235088X") == "amazon.com.be:013235088X"


@pytest.mark.parametrize(
    "url",
    [
        "https://www.yelp.com/biz/café-lune-paris?start=20&sort_by=date_desc",
        "https://m.yelp.fr/biz/caf%C3%A9-lune-paris/",
        "https://fr.yelp.ca/biz/cafe%CC%81-lune-paris#reviews",
    ],
)
def test_a_business_is_one_listing_on_every_yelp_domain(url):
    assert listing_id(url) == "yelp:café-lune-paris"


@pytest.mark.parametrize(
    "url",
    [
        "",
        "https://[broken",
        "https://shop.example:port/",
        "file://www.amazon.com/dp/B0FIXTURE1",
    ],
)
def test_what_is_no_web_address_is_refused(url):
    assert listing_id(url) is None
    with pytest.raises(UnsupportedPage):
        read_blocks(url, [])


def test_a_product_in_the_query_is_not_the_listing():
    url = "https://www.amazon.com/ap/signin?return_to=/dp/B0FIXTURE1"
    assert listing_id(url) is None
    assert read_blocks(url, []).status == "wall"


@pytest.mark.parametrize(
    ("url", "listing"),
    [
        ("https://uk.trustpilot.com/review/www.Shop.example?page=2", "trustpilot:shop.example"),
        (
            "https://www.google.de/maps/place/Cafe/@1,2,17z/data=!4m8!1m2!2m1!1scheap+cake!3m4!1s0x1a:0x2b!8m2",
            "google_maps:0x1a:0x2b",
        ),
        ("https://www.tripadvisor.co.uk/Restaurant_Review-g1-d22-Reviews-or15-Cafe.html", "tripadvisor:d22"),
        ("https://www.etsy.com/uk/listing/123/mug?ga_search_query=gift", "etsy:123"),
        ("https://www.ebay.de/itm/Steel-kettle/123456789012?_skw=kettle", "ebay:123456789012"),
        ("https://www.goodreads.com/book/show/42.A_Book/reviews", "goodreads:42"),
        ("https://www.walmart.com/ip/2-Kettles/777?from=/search", "walmart.com:777"),
        ("https://www.walmart.com/reviews/product/777?page=2", "walmart.com:777"),
        ("https://www.bestbuy.com/site/kettle/6216393.p?skuId=6216393", "bestbuy.com:6216393"),
        ("https://www.bestbuy.com/product/kettle/J7GSL4G7GQ/sku/6216393/reviews", "bestbuy.com:6216393"),
        ("https://www.bestbuy.ca/fr-ca/produit/bouilloire/18165489/review", "bestbuy.ca:18165489"),
        (
            "https://shop.example/kettle/;jsessionid=SECRET?q=gift&utm_source=x#top",
            "https://shop.example/kettle",
        ),
        (
            "http://shop.example:81/index.php?sid=SECRET&product_id=7",
            "http://shop.example:81/index.php?product_id=7",
        ),
        ("https://amazon.com.example.com/dp/B0FIXTURE1", "https://amazon.com.example.com/dp/B0FIXTURE1"),
        ("https://www.amazon.com@example.com/dp/B0FIXTURE1", "https://example.com/dp/B0FIXTURE1"),
        ("https://sites.google.com/maps/place/Cafe", "https://sites.google.com/maps/place/Cafe"),
    ],
)
def test_a_listing_has_one_id_and_an_address_without_search_words_or_session(url, listing):
    found = read_blocks(url, []).listing
    assert (found.id, listing_id(found.url)) == (listing, listing)
    assert not any(word in found.url for word in ("cheap", "gift", "SECRET", "search", "_skw"))
    assert belongs_to(listing, url)
    assert not any(
        belongs_to(listing, other) for other in ("https://shop.exam", "https://www.yelp.com", "null")
    )


def test_site_names():
    listings = [("amazon.co.uk:B0", "amazon"), ("yelp:cafe", "yelp"), ("", "https://www.shop.example")]
    assert [site_name(*listing) for listing in listings] == ["Amazon.co.uk", "Yelp", "shop.example"]

import pytest

from unshill_scraper import UnsupportedPage, listing_id, read_blocks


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

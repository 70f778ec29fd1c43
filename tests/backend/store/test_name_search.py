import random
from contextlib import closing
from typing import get_args

import pytest

from unshill.judging.summary import summarise
from unshill.store import erasure, history, reports
from unshill.store.database import Database
from unshill_scraper import Listing

WORDS = ["Steel", "kettle", "Größe", "电热水壶", '12"', "AND", "a*b", "x", "(2)", "name:", "Éclair"]
SEARCHES = [*WORDS, "tee", "热水", "壶", "x steel", "x (", "kettle größe", '"', "zq", "rare", "7", ":7", "\0"]


def save(connection, number, name, visited_at=0):
    record = history.Record(Listing(f"yelp:{number}", "yelp", "", name), visited_at)
    history.write(connection, record, record, {}, summarise([], []))


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "history.db")) as opened:
        yield opened


def test_a_search_finds_what_reading_every_name_finds(database):
    chance = random.Random(0)
    with database.writing() as connection:
        for number in [*range(400), *range(0, 400, 7)]:  # some are renamed
            name = " ".join(chance.choices([*WORDS, "rare"], [*range(33, 0, -3), 1], k=3))
            save(connection, number, name, chance.randrange(50))
        erasure.expire(connection, visited_before=10)
    database.wipe_deleted()

    with database.writing() as connection:
        save(connection, 399, "rare, and renamed after the file was rewritten")
        for order in get_args(reports.Order):
            descending = order != "name"
            everything = reports.find_listings(connection, "", order, descending, 0, 1000)
            for search in SEARCHES:
                words = search.strip("\0").casefold().split()
                names = (f"{row['name']} {row['id']}".casefold() for row in everything)
                wanted = [
                    row for row, name in zip(everything, names, strict=True) if all(map(name.count, words))
                ]
                for offset, limit in ((0, 2), (4, 2), (0, 1000)):
                    found = reports.find_listings(connection, search, order, descending, offset, limit)
                    assert found == wanted[offset : offset + limit], (search, order)


def test_an_erased_name_leaves_no_letters_in_the_index(database):
    with database.writing() as connection:
        save(connection, 1, "电热水壶")
        save(connection, 2, "Toaster")
    with database.writing() as connection:
        erasure.erase_listing(connection, "yelp:1")
    database.wipe_deleted()
    assert "水".encode() not in database.path.read_bytes()


def test_ten_times_the_listings_do_not_double_the_work_of_a_search(database):
    def steps(search):
        counted = []
        with database.reading() as connection:
            driver = connection.connection.driver_connection
            driver.set_progress_handler(lambda: counted.append(1), 10)
            reports.find_listings(connection, search, "visited", True, 0, 5)
            driver.set_progress_handler(None, 0)
        return len(counted)

    work = []
    for numbers in (range(300), range(300, 3000)):
        with database.writing() as connection:
            for number in numbers:
                save(connection, number, "Toaster 电热" if number == 3 else "Steel kettle", number)
        work.append([steps(search) for search in ("", "kettle", "toaster", "电热", "quokka")])
    assert all(large < 2 * small for small, large in zip(*work, strict=True)), work

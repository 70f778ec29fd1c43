import random

import pytest

from tests.backend.server.helpers import ASSISTANT, KETTLE, PLAIN, TOASTER, block, files_holding, plain_blocks
from unshill.store.database import Database

PAGE_BYTES = 4096
PITCH = block("RPITCH", ASSISTANT)


def set_aside(backend):
    return sorted(backend.home.path.glob("damaged-*.sqlite3"))


def warnings(backend):
    return " ".join(backend.ok("GET", "admin/overview")["warnings"])


def overwrite(path, page, content):
    with path.open("r+b") as file:
        file.seek(page * PAGE_BYTES)
        file.write(content)


def test_damage_found_at_the_start_is_set_aside_and_told_until_the_file_is_gone(quick):
    contents = [b"not a database at all" * 100, b"nor is this" * 100]
    for content in contents:  # within one second, so that their names would clash
        quick.service.close()
        quick.home.database.write_bytes(content)
        Database(quick.home.database).close()
    quick.start()
    assert [kept.read_bytes() for kept in set_aside(quick)] == contents
    assert set_aside(quick)[-1].name in quick.visit(plain_blocks())["warning"]
    assert quick.sql("SELECT seen FROM listings") == [(7,)]
    assert set_aside(quick)[-1].name in warnings(quick)
    for kept in set_aside(quick):
        kept.unlink()
    assert warnings(quick) == ""


def test_erasing_everything_reaches_what_was_set_aside(quick):
    quick.visit([PITCH])
    quick.service.database.close()
    overwrite(quick.home.database, 0, b"\xff" * 100)
    quick.visit(plain_blocks(), TOASTER)
    (kept,) = set_aside(quick)
    kept.with_name(f"{kept.name}-wal").write_text(ASSISTANT)
    assert len(files_holding(quick.home.path, ASSISTANT[:30])) == 2
    quick.ok("DELETE", "admin/history")
    assert files_holding(quick.home.path, ASSISTANT[:30]) == []
    assert warnings(quick) == ""


@pytest.mark.parametrize("harm", ["overwritten", "cut short"])
def test_damage_costs_neither_badges_nor_corrections_and_needs_no_restart(quick, harm):
    quick.visit([PITCH])
    quick.correct("RPITCH", False)
    quick.visit([block(f"RLONG{n}", PLAIN[n] * 200) for n in range(7)], TOASTER)
    ((root,),) = quick.sql("SELECT rootpage FROM sqlite_master WHERE name = 'reviews'")
    quick.service.database.close()
    path = quick.home.database
    if harm == "overwritten":
        overwrite(path, root - 1, b"\xff" * PAGE_BYTES)
    else:
        path.write_bytes(path.read_bytes()[: -5 * PAGE_BYTES])
    damaged = path.read_bytes()

    answer = quick.visit([PITCH])
    assert (answer["reviews"][0]["verdict"], answer["reviews"][0]["correction"]) == ("no_signs", False)
    (kept,) = set_aside(quick)
    assert kept.read_bytes() == damaged
    assert kept.name in answer["warning"] and kept.name in warnings(quick)
    quick.visit(plain_blocks())
    assert quick.sql("SELECT seen FROM listings") == [(7,)]


def test_whichever_page_is_damaged_badges_come_and_nothing_gives_a_5xx(quick):
    blocks = [PITCH, *plain_blocks(), block("RLONG", PLAIN[0] * 100)]
    quick.visit(blocks)
    quick.correct("RPITCH", False)
    database, path = quick.service.database, quick.home.database
    database.close()
    sound, chance = path.read_bytes(), random.Random(0)
    for page in range(len(sound) // PAGE_BYTES):
        database.close()
        path.write_bytes(sound)
        overwrite(path, page, chance.randbytes(PAGE_BYTES))
        assert all(quick.visit([*blocks, block("RNEW", PLAIN[3] * 2)], name="Renamed")["reviews"])
        quick.ok("POST", "grades", {"urls": [KETTLE]})
        for view in ("overview", "listings?search=name", "listing?id=amazon.com:B0KETTLE01", "learning"):
            assert quick.admin.get(f"/api/v1/admin/{view}").status_code < 500
    assert len(set_aside(quick)) > 15

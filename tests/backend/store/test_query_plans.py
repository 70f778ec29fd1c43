import re

from sqlalchemy import Engine, event

from tests.backend.server.helpers import KETTLE, plain_blocks

KETTLE_PAGE = "admin/listing?id=amazon.com:B0KETTLE01"


def test_no_request_scans_or_sorts_a_table_that_grows_with_the_history(backend):
    statements = {}

    def note(connection, cursor, statement, parameters, context, many):
        if statement.startswith(("SELECT", "DELETE")):
            statements[statement] = parameters

    event.listen(Engine, "before_cursor_execute", note)
    try:
        backend.visit(plain_blocks())
        backend.correct("RPLAIN1", True)
        backend.service.expire_history()
        backend.ok("POST", "grades", {"urls": [KETTLE]})
        orders = [f"admin/listings?order={order}" for order in ("visited", "name", "seen", "flagged")]
        for path in ("admin/overview", KETTLE_PAGE, "admin/export.json", *orders):
            backend.ok("GET", path)
        backend.ok("DELETE", KETTLE_PAGE)
    finally:
        event.remove(Engine, "before_cursor_execute", note)

    assert len(statements) > 15
    with backend.service.database.reading() as connection:
        for statement, parameters in statements.items():
            plan = "\n".join(
                row[3] for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
            )
            if "LIMIT" in statement:
                assert "TEMP B-TREE" not in plan, statement
            else:
                assert not re.search(r"SCAN (reviews|scores|listings$)", plan, re.MULTILINE), statement

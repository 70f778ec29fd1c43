"""The state of the backend at a glance."""

import datetime
from contextlib import suppress
from typing import Any

from flask import Blueprint

from unshill.models.gpu import unused_gpu_hint
from unshill.server.context import service
from unshill.store import reports
from unshill.store.database import StoreError

blueprint = Blueprint("overview", __name__)

_CHART_DAYS = 365


@blueprint.get("/overview")
def overview() -> dict[str, Any]:
    running, today = service(), datetime.date.today()
    detector, database = running.engines.detector, running.database
    totals, days, outdated = None, [], 0
    with suppress(StoreError):
        outdated = running.listings.catch_up()
    with suppress(StoreError), database.reading() as connection:
        totals = reports.totals(connection)
        days = reports.days(connection, today - datetime.timedelta(days=_CHART_DAYS - 1))
    return {
        "engine": running.settings.engine,
        "sensitivity": running.settings.sensitivity,
        "model": detector.version,
        "device": detector.shipped.device,
        "loading": detector.shipped.loading,
        "device_notice": detector.notice or unused_gpu_hint(),
        "warnings": running.warnings,
        "activity": running.activity.report(),
        "totals": totals,
        "outdated": outdated,
        "days": days,
        "today": today.isoformat(),
    }

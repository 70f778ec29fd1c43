"""Puts the Flask application together."""

import mimetypes

from flask import Flask
from flask_cors import CORS

from unshill.core import limits
from unshill.server import allowed_callers, api, errors, shell
from unshill.server.admin import (
    autostart,
    browsers,
    check,
    corrections,
    export,
    learning,
    listings,
    model,
    overview,
    settings,
    upload,
)
from unshill.server.service import Service

ADMIN_VIEWS = (
    autostart,
    browsers,
    check,
    corrections,
    export,
    learning,
    listings,
    model,
    overview,
    settings,
    upload,
)


def create_app(service: Service) -> Flask:
    # Windows' registry can call scripts text/plain, which browsers refuse to run as modules.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("application/json", ".json")
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=limits.BODY_BYTES)
    app.extensions["unshill"] = service
    CORS(
        app, resources=r"/api/.*", origins=[allowed_callers.EXTENSION_ORIGIN], always_send=False, max_age=600
    )
    app.before_request(allowed_callers.check_request)
    app.after_request(allowed_callers.add_headers)
    errors.register(app)
    app.register_blueprint(api.blueprint)
    app.register_blueprint(shell.blueprint)
    for view in ADMIN_VIEWS:
        app.register_blueprint(view.blueprint, url_prefix=allowed_callers.ADMIN_PREFIX)
    return app

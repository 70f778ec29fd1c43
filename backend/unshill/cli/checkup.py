"""What `unshill doctor` looks at. Nothing here writes."""

import os
import shutil
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Literal, NamedTuple

from unshill import __version__
from unshill.core.reviews import Review
from unshill.judging.analysis import Analyser
from unshill.learning.personal import PersonalDetector
from unshill.local import extension_folder, find_backend
from unshill.local.access import moved_notice, paired_browsers
from unshill.local.command import command
from unshill.local.home import Home, HomeError
from unshill.local.settings import Settings
from unshill.models.detector import Detector, Engine, EngineError
from unshill.models.gpu import unused_gpu_hint
from unshill.store import damage, revisions

State = Literal["ok", "note", "FAILED"]

# The other languages share a second set of models.
_SAMPLES = (
    "The lid stuck in the second week, so I bent the tab back with pliers and it has been fine since.",
    "Der Deckel klemmte schon in der zweiten Woche, aber seit ich ihn zurückgebogen habe, schließt er gut.",
)
_LEAST_FREE_BYTES = 10 * 2**20


class Finding(NamedTuple):
    subject: str
    state: State
    message: str


def examine(home: Home, port: int) -> Iterator[Finding]:
    """`port` is where the backend would start, if it is not running."""
    try:
        engine = Settings.load(home).engine
    except (OSError, ValueError):
        engine = "auto"
        yield Finding("Settings", "FAILED", home.settings_advice)
    yield from _model_and_device(home, engine)
    yield Finding("Database", *_database(home))
    yield Finding("Port", *_port(home, port))
    yield Finding("Pairing", *_pairing(home))


def _model_and_device(home: Home, engine: Engine) -> Iterator[Finding]:
    try:
        # `auto` would let the SVM settle the sample, and leave the transformer untried.
        shipped = Detector("svm" if engine == "svm" else "transformer")
        english, _ = Analyser(shipped).read([Review(text=text) for text in _SAMPLES])
        if shipped.others.fault:
            raise EngineError(shipped.others.fault)
    except EngineError as error:
        yield Finding("Model", "FAILED", str(error))
        return
    except Exception as error:  # damaged weights fail in many ways
        yield Finding("Model", "FAILED", f"It does not work ({error}). Reinstall Unshill.")
        return
    detector = PersonalDetector(shipped, home.layer)
    if detector.unused_because:
        yield Finding("Model", "note", detector.unused_because)
    else:
        yield Finding(
            "Model",
            "ok",
            f"The {english.score.engine} engine judged a sample review in each of two languages.",
        )
    hint = shipped.notice or unused_gpu_hint()
    yield Finding("Device", "note" if hint else "ok", hint or f"It runs on {shipped.device.upper()}.")


def _database(home: Home) -> tuple[State, str]:
    path, elsewhere = home.database, "or set UNSHILL_HOME to another folder."
    if problem := revisions.sqlite_problem():
        return "FAILED", f"History cannot be kept: {problem}."
    folder = next(folder for folder in path.parents if os.access(folder, os.F_OK))
    for place in (folder, path) if os.access(path, os.F_OK) else (folder,):
        if not os.access(place, os.R_OK | os.W_OK) or not folder.is_dir():
            return "FAILED", f"History cannot be kept in {place}. Mend its permissions, {elsewhere}"
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        return "FAILED", f"The disk that holds {folder} is full. Free some space, {elsewhere}"
    if not path.exists():
        return "ok", f"{path} will be made at the first start."
    try:
        revisions.of(path)
        with closing(revisions.peek(path)) as connection:
            sound = connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        sound = sound and path.stat().st_size > 0
    except revisions.NewerDatabase as error:
        return "FAILED", str(error)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not damage.is_sign(error):
            return "FAILED", f"{path} cannot be read: {error}. Close any other program that has it open."
        sound = False
    if not sound:
        return "FAILED", (
            f"{path} is damaged. Unshill sets it aside when it meets the damage. "
            "To start afresh now, stop Unshill and move the file."
        )
    notice = damage.notice(path)
    return ("note", notice) if notice else ("ok", f"{path} is sound.")


def _port(home: Home, port: int) -> tuple[State, str]:
    try:
        version = find_backend.call_as_admin(home, "GET", "/api/v1/health")["version"]
    except find_backend.NotRunning:
        return _idle_port(home, port)
    where = (
        f"on port {find_backend.announced(home)[0]}, as process {find_backend.process_id(home) or 'unknown'}"
    )
    if version != __version__:
        return "FAILED", f"Version {version} is still running {where}. Restart it to use {__version__}."
    return "ok", f"Unshill is running {where}."


def _idle_port(home: Home, port: int) -> tuple[State, str]:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return "FAILED", (
            f"Port {port} is in use by another program, or may not be used. "
            f"Run `{command(home)} serve --port PORT` with another, and pair your browser again."
        )
    start = find_backend.serve_command(home, port)
    return "note", f"Port {port} is free, but Unshill is not running. Start it with `{start}`."


def _pairing(home: Home) -> tuple[State, str]:
    unshill = command(home)
    pair = f"run `{unshill} open`, go to Set up and click Pair this browser."
    try:
        secret, browsers = home.read_secret(), paired_browsers(home)
    except HomeError as error:
        return "FAILED", str(error)
    except OSError as error:
        return "FAILED", f"{error.filename} cannot be read: {error.strerror}."
    except ValueError:
        return "FAILED", home.browsers_advice
    if not browsers:
        return "note", f"No browser is paired. Load the folder that `{unshill} extension` shows, {pair}"
    if not secret:
        return "FAILED", f"{home.secret} is lost, and every pairing with it. Restart Unshill, {pair}"
    if moved := moved_notice(browsers, find_backend.last_port(home)):
        return "FAILED", moved
    copy = extension_folder.location(home)
    if extension_folder.outdated_files(copy):
        return "note", f"{copy} is out of date. Run `{unshill} extension`, and reload it in your browser."
    return "ok", f"Paired with {', '.join(dict.fromkeys(browser.name for browser in browsers.values()))}."

"""`unshill serve`"""

import errno
import signal
import socket
import sys
import threading
from contextlib import ExitStack, suppress

import click
import filelock
from pydantic import ValidationError

from unshill.cli.open import show_link
from unshill.local import find_backend, memory
from unshill.local.command import command as command_line
from unshill.local.home import Home, HomeError
from unshill.models.gpu import unused_gpu_hint


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=find_backend.DEFAULT_PORT,
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the one-time link to the admin page.")
def command(port: int, no_browser: bool) -> None:
    """Start the backend, on 127.0.0.1."""
    home = Home()
    with ExitStack() as cleanup:
        try:
            home.prepare()
            home.refuse_foreign_files()
            _claim(home, cleanup)
            cleanup.enter_context(home.holding_temporary_files())
            _serve(home, cleanup.enter_context(_listen(port)), not no_browser, cleanup)
        except HomeError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            raise click.ClickException(f"{error}. UNSHILL_HOME can name another data folder.") from error


def _claim(home: Home, cleanup: ExitStack) -> None:
    try:
        cleanup.enter_context(filelock.FileLock(home.lock, timeout=0, mode=0o600))
    except filelock.Timeout:
        where = ""
        with suppress(find_backend.NotRunning):
            where = f" at http://127.0.0.1:{find_backend.announced(home)[0]}"
        message = f"Unshill is already running{where}. `{command_line(home)} open` opens it."
        raise click.ClickException(message) from None
    except OSError:
        pass  # a folder that cannot be written needs no lock, and badges still work


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        why = "is in use by another program" if error.errno == errno.EADDRINUSE else "may not be used"
        raise click.ClickException(f"Port {port} {why}. Choose another with --port.") from error


def _mention_gpu_once(home: Home) -> None:
    if not home.told_of_gpu.exists() and (hint := unused_gpu_hint()):
        click.echo(hint, err=True)
        with suppress(OSError):
            home.told_of_gpu.touch()


def _serve(home: Home, listener: socket.socket, open_browser: bool, cleanup: ExitStack) -> None:
    memory.collect_seldom()
    memory.give_back_when_idle()
    # Imported late, so that --help and the refusals above come at once.
    from unshill.local import extension_folder
    from unshill.models.detector import EngineError
    from unshill.server.app import create_app
    from unshill.server.listener import create_server
    from unshill.server.service import Service
    from unshill.store.database import NewerDatabase

    port = listener.getsockname()[1]
    try:
        service = Service(home, port, extension_folder.prepare(home, port))
    except NewerDatabase as error:
        raise click.ClickException(str(error)) from error
    except EngineError as error:
        raise click.ClickException(f"{error} The engine is chosen in {home.settings}.") from error
    except ValidationError as error:
        advice = home.settings_advice if error.title == "Settings" else home.browsers_advice
        raise click.ClickException(advice) from error
    cleanup.callback(service.close)
    with suppress(OSError):
        service.access.note_ports(find_backend.last_port(home))
        find_backend.announce(home, service.access)
        cleanup.callback(home.running.unlink, missing_ok=True)

    server = create_server(create_app(service), listener, service.access)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    click.echo(f"Unshill is running at http://127.0.0.1:{port}. Ctrl+C stops it.")
    link = service.access.new_link()
    show_link(link)
    for message in service.warnings:
        click.echo(message, err=True)

    _mention_gpu_once(home)

    def report_device() -> None:
        service.engines.detector.shipped.wait_until_loaded()
        if notice := service.engines.detector.notice:
            click.echo(notice, err=True)

    for task in (report_device, service.keep_up):
        threading.Thread(target=task, daemon=True).start()
    if open_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=find_backend.open_in_browser, args=(home, link), daemon=True).start()
    server.run()

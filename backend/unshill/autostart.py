"""What a login runs: `unshill serve`, with its messages in the data folder instead of the system's log."""

import os
import sys
from contextlib import suppress

from unshill.cli import main
from unshill.local.home import LOG_HEADING, Home, HomeError, write_private

port, os.environ["UNSHILL_HOME"] = sys.argv[1:]
home = Home()
with suppress(OSError, HomeError):  # badges still come from a folder that cannot be written
    home.prepare()
    home.refuse_foreign_files()
    write_private(home.autostart_log, LOG_HEADING)
    sys.stdout = sys.stderr = home.autostart_log.open("a", encoding="utf-8", buffering=1)
main(["serve", "--no-browser", "--port", port], prog_name="unshill")

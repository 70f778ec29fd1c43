"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from unshill.cli import terminal

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBar:
    def __init__(self) -> None:
        self._bar: Progress | None = None
        if sys.stderr.isatty():
            from rich import console, progress  # Slow to import.

            parts = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
            self._bar = progress.Progress(
                "{task.description}",
                *parts,
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task("", total=None)
            self._bar.start()

    def step(self, name: str, total: int | None = None) -> Callable[[int], None]:
        """What to call with the number of rows done."""

        def advance(rows: int) -> None:
            if self._bar:
                (task,) = self._bar.tasks
                if task.description != name:
                    self._bar.reset(task.id, description=name, total=total)
                self._bar.update(task.id, completed=rows)

        return advance

    def say(self, text: str) -> None:
        if self._bar:
            self._bar.console.out(terminal.printable(text), highlight=False)
        else:
            terminal.warn(text)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None

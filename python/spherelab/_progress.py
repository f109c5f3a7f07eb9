import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import _core
from ._errors import InputError

Progress = bool | Callable[[str, float], object] | None

PATIENCE_SECONDS = 1.0
INTERVAL_SECONDS = 0.1
BAR_WIDTH = 24


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class Bar:
    """One line on standard error, which is erased at the end."""

    def __init__(self, is_wanted: bool | None) -> None:
        self.is_wanted = is_wanted
        self.due = time.monotonic() + (0 if is_wanted else PATIENCE_SECONDS)
        self.width = 0

    def show(self, task: str, fraction: float) -> None:
        if time.monotonic() < self.due:
            return
        if self.is_wanted or (self.is_wanted is None and is_watched()):
            line = f"[{'#' * round(BAR_WIDTH * fraction):{BAR_WIDTH}}] {fraction:4.0%} {task[:46]}"
            self.width = max(self.width, len(line))
            print(f"\r{line:{self.width}}", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self.width > 0:
            print(f"\r{'':{self.width}}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def reporting(progress: Progress) -> Iterator[None]:
    """Even with nothing to show it listens, since only then can Ctrl-C end the work."""
    if callable(progress):
        # Signals are handled only in Python code, which a built-in such as `print` is not.
        with _core.Listening(lambda task, fraction: progress(task, fraction), 0):
            yield
        return
    if not isinstance(progress, bool | None):
        raise InputError(f"progress must be True, False or a function, not {progress!r}")
    bar = Bar(progress)
    try:
        with _core.Listening(bar.show, INTERVAL_SECONDS):
            yield
    finally:
        bar.erase()

"""This module shows a progress bar, but only on a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from golfsolve.solver.model.progress import Progress, ProgressReport

TICK_SECONDS = 0.25


@contextmanager
def progress_bar() -> Iterator[ProgressReport | None]:
    if not sys.stderr.isatty():
        yield None
        return
    with closing(_Bar()) as bar:
        yield bar.show


class _Bar:
    """A thread keeps redrawing the bar, so that its clock goes on while one deal takes long."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._drawing, self._closed = threading.Lock(), threading.Event()
        threading.Thread(target=self._tick, daemon=True).start()

    def show(self, progress: Progress) -> None:
        from tqdm import tqdm

        done, total = progress.done, progress.total
        if total is None:
            done, total = progress.tried, progress.available
        with self._drawing, suppress(OSError):
            if self._bar is None or total != self._bar.total or done < self._bar.n:
                self._wipe()  # The job has gone on to its next stage, as from reading to solving.
                self._bar = tqdm(total=total, initial=done, unit=" deals", leave=False, miniters=0)
            if progress.tried != progress.done:
                counts = f"{progress.tried:,} tried, {progress.done:,} kept"
                self._bar.set_postfix_str(counts, refresh=False)
            self._bar.update(done - self._bar.n)

    def _tick(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            with self._drawing, suppress(OSError):
                if self._bar is not None:
                    self._bar.refresh()

    def _wipe(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def close(self) -> None:
        self._closed.set()
        with self._drawing, suppress(OSError):
            self._wipe()

"""Tools for the tests that start and stop real processes."""

import signal
from contextlib import contextmanager

import psutil
import pytest
from support import start


@contextmanager
def running(*arguments, **options):
    """Start a command, and kill it at the end of the block, so that a failed test cannot hang."""
    with start(*arguments, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def heed_ctrl_c():
    """A shell has its background jobs ignore SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def slow_case(*values):
    return pytest.param(*values, marks=pytest.mark.slow)

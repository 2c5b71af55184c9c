import pytest
from site_kit import Owner, day

from golfsolve.jobs.site import job


@pytest.fixture
def set_today(monkeypatch):
    return lambda index: monkeypatch.setattr(job, "today_in_utc", lambda: day(index))


@pytest.fixture
def owner(folder, set_today, monkeypatch):
    """The owner of a site of one game. Its key is always the same, and today is its 100th day."""
    monkeypatch.setattr("secrets.token_hex", lambda _size: "0123456789abcdef")
    set_today(99)
    return Owner(folder)

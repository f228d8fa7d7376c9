import pytest

from courses import competitions


@pytest.fixture
def quick_dailies(monkeypatch):
    monkeypatch.setattr(competitions, "pick_deals", lambda *_, **__: range(1, 10))

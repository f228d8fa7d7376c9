import pytest

from analysis import designer


@pytest.fixture
def quick_dailies(monkeypatch):
    monkeypatch.setattr(designer, "design_daily", lambda: range(1, 10))

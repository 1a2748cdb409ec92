import pytest

from ratscrew_display.painter import Painter


@pytest.fixture
def unrehearsed(monkeypatch):
    """Rehearsal changes no pixel, and would take most of the time of a test that visits many tables."""
    monkeypatch.setattr(Painter, "warm", lambda self, frame: False)

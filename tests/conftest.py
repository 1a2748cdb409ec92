"""Every test gets a data folder of its own, and no real screen or speaker."""

import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from ratscrew.language import use_language

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["LANG"] = "C.UTF-8"  # the game follows the system's language, and the tests read English
os.environ.pop("LANGUAGE", None)

# Started by nohup or in the background, the tests would pass that deafness on to the games that they send signals to.
for each in (signal.SIGINT, signal.SIGHUP) if sys.platform != "win32" else ():
    if signal.getsignal(each) == signal.SIG_IGN:
        signal.signal(each, lambda *_: None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("RATSCREW_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")


@pytest.fixture
def installed(monkeypatch):
    """The program runs as the service that `ratscrew setup` installs."""
    if sys.platform != "linux":
        pytest.skip("a box is installed only on Linux")
    monkeypatch.setenv("RATSCREW_SERVICE", "1")

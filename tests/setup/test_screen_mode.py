"""Screens that need a `video=` setting. cmdline.txt changes only when the owner says so."""

import pytest

from ratscrew.errors import RatscrewError
from ratscrew.setup.screen_mode import PATH, find_problem
from tests.setup.support import CMDLINE, ODD_PANEL, SMALL_PANEL, TV_4K, snapshot

FULL_HD = "video=HDMI-A-1:1920x1080@60"


@pytest.mark.parametrize(
    ("screen", "setting"),
    [
        ((*ODD_PANEL, "HDMI-A-2"), "video=HDMI-A-2:1024x600M@60D"),
        (ODD_PANEL, "video=HDMI-A-1:1024x600M@60D"),
        (("1024x768 640x480", (1366, 768, 70, 143, 426)), "video=HDMI-A-1:1360x768M@60D"),
    ],
)
def test_a_fix_is_shown_by_a_dry_run_then_asked_for_once_and_undone(pi, setup, screen, setting):
    pi.plug_in_screen(*screen)
    assert f"- Put {setting} in {PATH}\n" in setup("--dry-run", answer="")
    assert pi.read(PATH) == CMDLINE
    assert "[Y/n]" in setup(answer="y\n")
    assert pi.read(PATH) == f"{CMDLINE.strip()} {setting} ratscrew.video=1\n"
    assert "cmdline.txt" not in setup(answer="")
    assert f"- Take {setting} out of" in setup("--undo")
    assert pi.read(PATH) == CMDLINE


@pytest.mark.parametrize(("words", "answer"), [([], "n\n"), ([], None), (["--json"], "y\n")])
def test_without_a_yes_the_box_is_installed_and_the_fix_is_only_named(pi, setup, words, answer):
    pi.plug_in_screen(*ODD_PANEL)
    assert "ratscrew setup --screen 1024x600" in setup(*words, answer=answer)
    assert pi.running and pi.read(PATH) == CMDLINE


@pytest.mark.parametrize(
    "screen",
    [
        SMALL_PANEL,
        TV_4K,  # the game chooses 1080p by itself
        ("1920x1200 1920x1080", (1920, 1200, 48, 32, 160)),
        ("1024x600", ODD_PANEL[1]),  # a Pi 3 or 5 takes odd timings
        ("1920x1080", TV_4K[1]),  # a Pi 3 offers no 4K
        ("720x1280", None, "DSI-1"),
    ],
)
def test_a_screen_that_works_is_left_alone(pi, screen):
    pi.plug_in_screen(*screen)
    assert find_problem(pi) is None


def test_a_panel_that_does_not_announce_itself_is_forced_on(pi, setup):
    pi.put("/sys/class/drm/card1-HDMI-A-1/status", "disconnected\n")
    assert "sudo reboot" in setup("--screen", "1024×600")
    assert "video=HDMI-A-1:1024x600M@60D " in pi.read(PATH)


def test_a_size_that_was_fixed_for_the_tv_is_given_up_for_a_small_panel(pi, setup):
    pi.plug_in_screen(*TV_4K)
    setup("--screen", "1920x1080")
    pi.plug_in_screen(*SMALL_PANEL)
    assert "fixed at 1920x1080" in setup(answer="y\n")
    assert pi.read(PATH) == CMDLINE


@pytest.mark.parametrize("ending", [b"", b" \r\n", b"\n\n"])
def test_the_file_stays_one_line_and_keeps_what_others_add(pi, setup, ending):
    pi.put(PATH, b"rootwait caf\xe9" + ending)
    setup("--screen", "800x480")
    pi.put(PATH, pi.read_bytes(PATH).replace(b"video=1", b"video=1 cfg80211.ieee80211_regdom=GB"))
    setup("--screen", "1024x600")
    assert pi.read(PATH).strip().count("\n") == 0 and "800x480" not in pi.read(PATH)
    setup("--screen", "auto")
    assert pi.read_bytes(PATH) == b"rootwait caf\xe9 cfg80211.ieee80211_regdom=GB" + ending


def test_the_owners_own_setting_is_never_touched(pi, setup):
    own = pi.put(PATH, f"rootwait {FULL_HD}\n").read_text()
    pi.plug_in_screen(*ODD_PANEL)
    assert "cmdline.txt" not in setup(answer="")
    with pytest.raises(RatscrewError, match="your own video="):
        setup("--screen", "1280x720")
    setup("--undo")
    assert pi.read(PATH) == own


@pytest.mark.parametrize(("size", "cmdline"), [("big", CMDLINE), ("3840x2160", CMDLINE), ("1024x600", "")])
def test_a_bad_size_or_an_empty_file_is_refused_before_anything_is_done(pi, setup, size, cmdline):
    pi.put(PATH, cmdline)
    before = snapshot(pi.root)
    with pytest.raises(RatscrewError):
        setup("--screen", size)
    assert snapshot(pi.root) == before

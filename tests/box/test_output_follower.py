"""A box follows its speaker and its TV as they come, go and return."""

import os
import shutil
import sys

import pytest

from ratscrew.box.loop import Loop
from ratscrew.box.output_follower import OutputFollower
from ratscrew.devices.outputs import draws_slowly
from tests.box.support import Party
from tests.setup.support import bare_pi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a Pi is played only on Linux")


class House:
    """A Pi 4 with a TV in its first HDMI socket. `opened` lists what the box has opened since it was last read."""

    def __init__(self, folder):
        self.pi, self.opened = bare_pi(folder), []
        self.follower = OutputFollower(
            lambda: self.opened.append("window"), lambda: self.opened.append(os.environ["ALSA_CARD"]), self.pi.root
        )

    def a_second_passes(self, in_play=False):
        self.why_pause = self.follower.check(in_play)
        opened, self.opened = list(dict.fromkeys(self.opened)), []
        return opened

    def unplug_tv(self):
        self.pi.put("/sys/class/drm/card1-HDMI-A-1/status", "disconnected\n")

    def unplug_speaker(self):
        shutil.rmtree(self.pi.path("/proc/asound/card3"))


@pytest.fixture
def house(tmp_path, monkeypatch):
    monkeypatch.setenv("ALSA_CARD", "")
    house = House(tmp_path / "pi")
    assert house.a_second_passes() == ["vc4hdmi0"]
    return house


def test_sound_follows_a_speaker_that_comes_late_goes_and_returns(house):
    for _ in range(2):
        assert house.a_second_passes() == []
        house.pi.plug_in_sound(3, "Speaker", usb=True)
        assert house.a_second_passes() == ["Speaker"]
        house.unplug_speaker()
        assert house.a_second_passes() == ["vc4hdmi0"]


def test_a_speaker_that_is_replugged_between_two_looks_is_opened_again(house):
    for _ in range(2):
        house.pi.plug_in_sound(3, "Speaker", usb=True)
        assert house.a_second_passes() == ["Speaker"]


def test_picture_and_sound_follow_the_tv_to_the_other_socket_but_the_picture_waits_for_a_pause(house):
    house.pi.plug_in_screen("1920x1080", socket="HDMI-A-2")
    assert house.a_second_passes(in_play=True) == ["vc4hdmi1"]  # the speaker itself waits for the end of a race
    assert "screen was unplugged" in house.why_pause
    assert house.a_second_passes(in_play=True) == [] and not house.why_pause
    assert house.a_second_passes() == ["window", "vc4hdmi1"]
    assert house.a_second_passes() == []


def test_a_tv_that_is_switched_off_pauses_the_game_and_is_opened_again_when_it_returns(house):
    house.unplug_tv()
    assert house.a_second_passes() == [] and house.why_pause
    house.pi.plug_in_screen("1920x1080")
    assert house.a_second_passes() == ["window", "vc4hdmi0"] and not house.why_pause


def test_a_card_that_the_owner_chose_is_waited_for_and_never_left(tmp_path, monkeypatch):
    monkeypatch.setenv("ALSA_CARD", "Speaker")
    house = House(tmp_path / "pi")
    assert house.a_second_passes() == []
    house.pi.plug_in_sound(3, "Speaker", usb=True)
    assert house.a_second_passes() == ["Speaker"]
    house.unplug_speaker()
    assert house.a_second_passes() == [] and os.environ["ALSA_CARD"] == "Speaker"


def test_a_pi_3_draws_smaller_unless_its_owner_chose_a_size(house):
    assert not draws_slowly(house.pi.root)
    house.pi.put("/proc/device-tree/compatible", "raspberrypi,3-model-b\0brcm,bcm2837\0")
    assert draws_slowly(house.pi.root)
    house.pi.put("/proc/cmdline", "rootwait video=HDMI-A-1:1920x1080@60 ratscrew.video=1")
    assert not draws_slowly(house.pi.root)


def test_a_match_pauses_when_the_tv_is_changed_and_only_then_is_the_window_opened_again(house):
    with Party() as party:
        party.loop = Loop(party.box, party.desk, party.loop.mode, outputs=house.follower)
        party.wait(100).deal("5H 7C 9D / 5S 8C 2D").lay(1)
        house.pi.plug_in_screen("1920x1080", socket="HDMI-A-2")
        party.until(lambda: "window" in house.opened, 8)
        assert party.scene.title == "Paused" and party.game.cards_laid == 1


@pytest.mark.parametrize(
    ("modes", "width_cm", "chosen", "layout"),
    [
        ("3840x2160 1920x1080", 121, None, "tv"),
        ("1366x768", 70, None, "tv"),
        ("1024x600 1920x1080", 15, None, "table"),
        ("1024x600 1920x1080", 70, None, "table"),  # a panel that claims to be a TV
        ("1920x1080", 34, None, "table"),  # a portable monitor
        ("1920x1080", 0, None, "table"),
        ("1920x1080", 121, "table", "table"),
    ],
)
def test_a_box_is_upright_on_a_tv_and_face_up_on_a_panel_unless_its_owner_chose(house, modes, width_cm, chosen, layout):
    house.pi.plug_in_screen(modes, width_cm=width_cm)
    with Party() as party:
        party.box.settings.change(layout=chosen)
        just_started = OutputFollower(lambda: None, lambda: None, house.pi.root)
        party.loop = Loop(party.box, party.desk, party.loop.mode, outputs=just_started)
        assert party.wait(20).loop.frame.layout == layout


def test_a_tv_is_known_even_if_linux_lists_its_modes_only_when_the_window_opens(house):
    def open_window():
        house.pi.plug_in_screen("1920x1080", socket="HDMI-A-2", width_cm=121)

    follower = OutputFollower(open_window, lambda: None, house.pi.root)
    house.pi.plug_in_screen("", socket="HDMI-A-2")
    follower.check(in_play=False)
    assert follower.on_a_tv


def test_the_layout_follows_the_box_from_its_panel_to_a_tv_and_back(house):
    with Party() as party:
        party.loop = Loop(party.box, party.desk, party.loop.mode, outputs=house.follower)
        house.pi.plug_in_screen("1920x1080", socket="HDMI-A-2", width_cm=121)
        assert party.wait(1100).loop.frame.layout == "tv"
        house.pi.plug_in_screen("1024x600", width_cm=15)
        assert party.wait(1100).loop.frame.layout == "table"

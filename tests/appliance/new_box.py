"""An owner makes a box from a fresh card, and lives with it."""

import time

from tests.appliance.owner import (
    SETUP,
    build_new_version,
    failed_checks,
    finish,
    game_shows,
    picture,
    prepare_card,
    service,
    sit_down,
)

CMDLINE = "/boot/firmware/cmdline.txt"


def install_and_reboot(pi):
    prepare_card(pi)
    build_new_version(pi)
    pi.boot()
    pi.shell(SETUP)
    pi.shut_down()
    pi.boot()
    game_shows(pi, "boot")
    assert failed_checks(pi) == set()
    assert set(pi.shell("ps -eo rtprio,comm | awk '/irq.*ratsc/ {print $1}'").split()) == {"51"}


def play_a_game(pi):
    players = sit_down(pi)
    players.play_a_pile()
    players.play_a_pile()  # under emulation, the first verdict can take all of its time to draw
    assert picture(pi, "verdict")
    finish(pi, players, number=1)
    assert picture(pi, "winner")


def late_screen(pi):
    pi.shut_down()
    pi.boot(plugged_in=False)
    assert "video" in failed_checks(pi) and not picture(pi, "no-screen")
    pi.plug_in_screen()
    game_shows(pi, "late-screen")
    assert failed_checks(pi) == set()


def power_cut_in_mid_match(pi):
    players = sit_down(pi)
    players.play_a_pile()
    players.play_a_pile()
    time.sleep(4)  # the pile is swept up, and so saved
    pi.cut_power()
    pi.boot()
    game_shows(pi, "after-power-cut")
    players.start()
    finish(pi, players, number=2)


def tv_with_4k(pi):
    pi.shut_down()
    pi.boot(screen=(3840, 2160))
    assert pi.json("ratscrew doctor")["checks"]["video"]["status"] == "warn"
    pi.shell("echo y | script -qec 'ratscrew setup' /dev/null")  # at a terminal
    pi.shut_down()
    pi.boot(screen=(3840, 2160))
    assert game_shows(pi, "tv").get_size() == (1920, 1080)
    assert pi.shell("cat /sys/class/graphics/fb0/virtual_size").strip() == "1920,1080"
    assert pi.json("ratscrew doctor")["checks"]["video"]["status"] == "ok"


def undo(pi):
    pi.shell("ratscrew setup --undo")
    assert "video" not in pi.shell(f"cat {CMDLINE}") and service(pi, "LoadState") == "not-found"
    pi.shell("test ! -e /opt/ratscrew -a -s /var/lib/ratscrew/records.db")


STEPS = [install_and_reboot, play_a_game, late_screen, power_cut_in_mid_match, tv_with_4k, undo]

"""An owner makes a box from a fresh card, and lives with it."""

import re
import time

from tests.appliance.emulator import wait_for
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
from tests.appliance.players import PINS, SEATS

GETTY = "/etc/systemd/system/getty@tty1.service.d"


def install(pi):
    prepare_card(pi)
    build_new_version(pi)
    pi.boot()
    pi.shell(SETUP)
    game_shows(pi, "installed")
    assert failed_checks(pi) == set()
    assert set(interrupt_threads(pi).values()) == {"51"}


def interrupt_threads(pi):
    """The real-time priority of each thread that takes a button's interrupts, by its process id."""
    lines = pi.shell("ps -eo pid,rtprio,comm | awk '/irq.*ratsc/ {print $1, $2}'").splitlines()
    return dict(map(str.split, lines))


def play_a_game(pi):
    go_to_the_first_screen(pi)
    players = sit_down(pi)
    players.play_a_pile()
    players.play_a_pile()  # under emulation, the first verdict can take all of its time to draw
    assert picture(pi, "verdict")
    finish(pi, players, number=1)
    assert picture(pi, "winner")


def power_cut_in_mid_match(pi):
    go_to_the_first_screen(pi)
    players = sit_down(pi)
    players.play_a_pile()
    players.play_a_pile()
    time.sleep(4)  # the pile is swept up, and so saved
    pi.cut_power()
    pi.boot()
    game_shows(pi, "after-power-cut")
    players.start()
    finish(pi, players, number=2)
    assert "Started ratscrew.service" in pi.shell("sudo journalctl -u ratscrew -b -1")


def screen_mode(pi):
    """The size and rate that the kernel is driving the screen at."""
    state = pi.shell("sudo cat /sys/kernel/debug/dri/0/state")
    return re.findall(r'mode: "(\d+x\d+)": (\d+)', state)


def game_stands_upright_on_a_tv(pi):
    """Face up, seats reach the left edge. Upright, only the green felt does."""
    pi.shut_down()
    pi.boot(screen=(1920, 1080))
    image = game_shows(pi, "tv")
    assert max(image.get_at((x, y)).r for x in range(0, 44, 2) for y in range(0, 1080, 4)) < 100


def late_4k_tv_that_asks_for_30_hz(pi):
    """The emulator's driver forgets a late screen's size in centimetres, so this one is taken to lie face up."""
    pi.shut_down()
    pi.boot(screen=(3840, 2160), mode="3840x2160@30d")
    assert "video" in failed_checks(pi) and not picture(pi, "no-screen")
    pi.plug_in_screen()
    assert game_shows(pi, "4k-tv").get_size() == (1920, 1080)
    assert screen_mode(pi) == [("1920x1080", "60")]


def another_screen_in_the_other_socket(pi):
    pi.move_screen_to_the_second_socket()
    assert game_shows(pi, "other-screen").get_size() != (1920, 1080)


def sound_goes_to(pi, kind):
    """Make a sound by moving in a menu, and say whether the only card that is open is of this kind."""
    pi.ask("press", SEATS[1].flip)
    time.sleep(3)
    playing = pi.shell("grep -L closed /proc/asound/card*/pcm0p/sub0/status | cut -d/ -f4", status=None).split()
    usb = pi.shell("ls /proc/asound/card*/usbbus | cut -d/ -f4", status=None).split()
    return len(playing) == 1 and ("usb" if playing == usb else "built in") == kind


def speaker_comes_goes_and_returns(pi):
    pi.ask("hold", PINS.start, 6)  # the service menu, where no press can begin a match
    for change, kind in ((pi.plug_in_speaker, "usb"), (pi.unplug_speaker, "built in"), (pi.plug_in_speaker, "usb")):
        change()
        wait_for(f"sound on the {kind} card", lambda kind=kind: sound_goes_to(pi, kind))
    pi.unplug_speaker()
    assert service(pi, "NRestarts") == "0"


def buzz_lamps_may_be_lit(pi):
    pi.shell("sudo modprobe -a uhid hid-sony && sudo systemd-run -q -u buzz python3 /mnt/guest/buzz_set.py")
    light = "echo 1 | sudo -u ratscrew-box tee /sys/class/leds/*::buzz4/brightness >/dev/null && echo lit"
    wait_for("a lamp that the box may light", lambda: pi.shell(light, status=None) == "lit\n", 120, every_s=3)
    pi.shell("sudo systemctl stop buzz")


def go_to_the_first_screen(pi):
    pi.shell("sudo systemctl restart ratscrew")
    game_shows(pi, "restarted")


def open_service_menu_row(pi, from_the_end):
    go_to_the_first_screen(pi)
    pi.ask("hold", PINS.start, 6)
    time.sleep(4)
    pi.type(*["up"] * from_the_end)
    pi.screendump("service-menu")
    pi.type("ret")
    time.sleep(4)


def console_needs_a_password(pi):
    """Even where the owner has set the usual console to log in by itself."""

    def console_says(words):
        wait_for(words, lambda: words in pi.shell("sudo cat /dev/vcs1 | tr -cd '[:print:]'"), 120, every_s=2)

    autologin = r"[Service]\nExecStart=\nExecStart=-/sbin/agetty --autologin pi --noclear %%I linux\n"
    pi.shell(f"sudo mkdir -p {GETTY} && printf '{autologin}' | sudo tee {GETTY}/autologin.conf")
    pi.shell("echo pi:rat | sudo chpasswd && sudo systemctl daemon-reload && sudo systemctl restart getty@tty1")
    open_service_menu_row(pi, 2)
    pi.ask("hold", PINS.start, 6)
    console_says("Type exit to go back")
    console_says("login:")
    assert service(pi, "ActiveState") == "inactive" and "tty1" not in pi.shell("who")
    pi.type(*"pi", "ret")
    console_says("Password:")
    pi.type(*"rat", "ret")
    console_says("pi@raspberrypi")
    pi.screendump("console")
    pi.type(*"exit", "ret")
    game_shows(pi, "back-from-console")


def health_check(pi):
    doctor = "pgrep -u ratscrew-box -f 'ratscrew [d]octor'"
    # It can come and go between two of our looks, so the guest watches for it.
    pi.shell(f'sudo systemd-run -q sh -c "until {doctor}; do sleep 0.5; done; touch /run/doctor-ran"')
    open_service_menu_row(pi, 3)
    wait_for("doctor to start", lambda: "doctor-ran" in pi.shell("ls /run"), 60, every_s=2)
    wait_for("doctor to end", lambda: not pi.shell(doctor, status=None), every_s=3)
    game_shows(pi, "health-check")


def setting_up_buttons_keeps_the_priority(pi):
    """That screen lets go of the pins, so afterwards the kernel makes new threads for them."""

    def raised_since(old):
        new = interrupt_threads(pi)
        return new.keys().isdisjoint(old) and set(new.values()) == {"51"}

    open_service_menu_row(pi, 4)
    at_start = interrupt_threads(pi)
    pi.type("ret")
    pi.ask("hold", PINS.start, 6)
    game_shows(pi, "set-up-buttons")
    pi.type("esc")
    wait_for("new interrupt threads with their priority", lambda: raised_since(at_start), 120, every_s=3)
    assert len(interrupt_threads(pi)) == len(at_start) and failed_checks(pi) == set()


def undo(pi):
    pi.shell("ratscrew setup --undo")
    assert service(pi, "LoadState") == "not-found"
    pi.shell("test ! -e /opt/ratscrew -a -s /var/lib/ratscrew/records.db")


STEPS = [
    install,
    speaker_comes_goes_and_returns,
    buzz_lamps_may_be_lit,
    health_check,
    console_needs_a_password,
    setting_up_buttons_keeps_the_priority,
    play_a_game,
    power_cut_in_mid_match,
    game_stands_upright_on_a_tv,
    late_4k_tv_that_asks_for_30_hz,
    another_screen_in_the_other_socket,
    undo,
]

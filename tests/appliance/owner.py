"""What an owner types at an emulated box, and what they look for on it."""

import time

import pygame

from tests.appliance.emulator import KVM, wait_for
from tests.appliance.players import Players

# What `sudo python3 run.py setup` runs, without the minutes that emulation would spend on the clone's own environment.
PYTHON = "PYTHONPATH=/home/pi/ratscrew/firmware_py:/mnt/site python3 -P"
SETUP = f"sudo {PYTHON} -m ratscrew setup"
OWN_DATA = "/home/pi/.local/share/ratscrew"
# Software emulation is many times slower than a Pi.
SLOW_MACHINE = r"[Service]\nTimeoutStartSec=1200\nTimeoutStopSec=300\nWatchdogSec=600\nLimitRTPRIO=0\n"
OVERRIDES = "/etc/systemd/system/ratscrew.service.d"


def prepare_card(pi):
    """The owner has played on the breadboard, so there are rules and settings for setup to take over."""
    settings = 'rules = "/var/lib/ratscrew/rules/numbers.toml"\nreduced_motion = true'
    pi.on_the_card(f"""
        install -D -m 644 /mnt/rules.toml {OWN_DATA}/rules/numbers.toml
        echo '{settings}' > {OWN_DATA}/settings.toml
        mkdir -p {OVERRIDES} /usr/lib/systemd/journald.conf.d
        printf '{"" if KVM else SLOW_MACHINE}' > {OVERRIDES}/slow.conf
        printf '[Journal]\\nStorage=volatile\\n' > /usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf
    """)


def copy_project(pi, version):
    pi.on_the_card(f"rm -rf /home/pi/ratscrew; cp -r /mnt/{version} /home/pi/ratscrew; chown -R pi: /home/pi")


def build_new_version(pi):
    """Take setup's slowest step ahead of time, with its own code. Setup finds the copy whole, and uses it."""
    copy_project(pi, "new")
    imports = "from ratscrew.setup.releases import Machine, PipSource, Releases"
    pi.on_the_card(f"{PYTHON} -c '{imports}; Releases(Machine(), PipSource()).build()'")


def override(pi, name, text):
    pi.shell(f"sudo mkdir -p {OVERRIDES} && printf '{text}' | sudo tee {OVERRIDES}/{name}.conf")


def service(pi, name):
    return pi.shell(f"systemctl show --value -p {name} ratscrew").strip()


def picture(pi, name):
    """Save the screen, which must show the game: not black, and not the console's grey text."""
    image = pygame.image.load(pi.screendump(name))
    width, height = image.get_size()
    dots = [image.get_at((x, y))[:3] for x in range(0, width, 16) for y in range(0, height, 16)]
    return image if sum(max(dot) - min(dot) > 8 for dot in dots) > len(dots) / 2 else None


def game_shows(pi, name):
    wait_for("the game on the screen", lambda: picture(pi, name), 1200, every_s=2)
    time.sleep(2)
    assert (service(pi, "ActiveState"), service(pi, "NRestarts")) == ("active", "0")
    return picture(pi, name)


def failed_checks(pi):
    return {name for name, check in pi.json("ratscrew doctor")["checks"].items() if check["status"] == "fail"}


def sit_down(pi):
    players = Players(pi)
    players.join()
    players.start()
    return players


def finish(pi, players, number):
    """The record must have every race as it was run on the pins, and as the lamps called it."""
    players.play_to_the_end()
    wait_for("the match to be saved", lambda: pi.json("ratscrew replay last")["state"] == "finished", 180)
    match = pi.json("ratscrew replay last")
    won, beaten = ([s["seat"] for s in match["slaps"] if s["reason"] == reason] for reason in ("first", "beaten"))
    assert (match["match"], match["winner"]) == (number, players.winners[-1]), match
    assert (won, beaten) == (players.winners, [3 - seat for seat in players.winners]), (players.winners, match)

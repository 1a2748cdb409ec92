"""Doctor's checks of the screen, the speaker, the power, the data folder and the service."""

import os
import re
import shlex
import shutil
import time
from pathlib import Path

from ratscrew.data_folder import home
from ratscrew.setup import config_txt, screen_mode, system_files
from ratscrew.setup.findings import CheckContext, Finding
from ratscrew.setup.service_settings import read_unit
from ratscrew.systemd import WAITING_FOR_SCREEN

LEAST_FREE_BYTES = 50 * 2**20
CLOCK_SLACK_S = 600
_EARLIEST_POSSIBLE = 1_767_225_600  # the start of 2026, in seconds since 1970
_NOT_A_PI = Finding("skip", "This is not a Raspberry Pi.")
_BETTER_SUPPLY = "Use the official power supply and a short cable, and feed the screen and lamps separately."
# The bits of `vcgencmd get_throttled`.
_LOW_NOW, _HOT_NOW, _LOW_SINCE_BOOT = 0x1, 0xE, 0x10000


def groups(context: CheckContext) -> Finding:
    if not context.on_pi:
        return _NOT_A_PI
    own = context.groups()
    if "root" in own:
        return Finding("skip", "root needs none. Run doctor as the user who plays.")
    if missing := [group for group in system_files.GROUPS if group not in own]:
        return Finding(
            "fail" if {"video", "render", "gpio"} & set(missing) else "warn",
            f"This user is not in: {', '.join(missing)}.",
            "Run `ratscrew setup` again."
            if system_files.USER in own
            else f"Run `sudo usermod -aG {','.join(missing)} $USER`, then log in again.",
        )
    return Finding("ok", f"In {', '.join(system_files.GROUPS)}.")


def video_packages(context: CheckContext) -> Finding:
    if not context.on_pi:
        return _NOT_A_PI
    if missing := context.machine.missing_packages(system_files.VIDEO_PACKAGES):
        return Finding("fail", f"Not installed: {', '.join(missing)}.", f"Run `sudo apt install {' '.join(missing)}`.")
    return Finding("ok", "All that drawing without a desktop needs.")


def video(context: CheckContext) -> Finding:
    if context.on_pi:
        sockets = context.machine.video_sockets()
        used = ", ".join(socket.name for socket in sockets if socket.connected)
        if not sockets:
            mend = f"Put dtoverlay=vc4-kms-v3d in {config_txt.PATH}, and reboot."
            return Finding("fail", "The kernel's video driver is not loaded.", mend)
        setting = screen_mode.our_setting(context.machine.read(screen_mode.PATH))
        if setting != screen_mode.our_setting(context.machine.read("/proc/cmdline")):
            return Finding("warn", "The screen's size has been changed since the Pi booted.", "Run `sudo reboot`.")
        if not used:
            mend = (
                "Plug the screen in and switch it on. An installed box finds it without a restart. If it is on, "
                "it does not announce itself: give its size, as in `ratscrew setup --screen 1024x600`, and reboot."
            )
            return Finding("fail", f"No screen is on {' or '.join(socket.name for socket in sockets)}.", mend)
        if problem := screen_mode.find_problem(context.machine):
            return Finding("warn", f"{problem.cause}.", problem.mend)
        if context.playing:
            if context.service.get("StatusText") == WAITING_FOR_SCREEN:
                mend = "If that lasts, run `sudo systemctl stop ratscrew` and then doctor again, to see why."
                return Finding("fail", f"A screen is on {used}, but the game has not opened it.", mend)
            return Finding("ok", f"The running game has the screen on {used}.")
    result = context.try_video()
    if result.ok:
        return Finding("ok", f"A window opens, with SDL's {result.output} driver.")
    if context.on_pi:
        mend = "Mend the groups and video packages first. Then stop any desktop or other program that has the screen."
    else:
        mend = "Run it from a desktop, with SDL_VIDEODRIVER unset. `ratscrew demo` needs no screen."
    return Finding("fail" if context.on_pi else "warn", f"No window opens: {result.output}.", mend)


def sound(context: CheckContext) -> Finding:
    chosen = ""
    if context.on_pi:
        cards, owners_card = context.machine.sound_cards(), read_unit(context.machine).owners_card
        if not cards:
            mend = "Plug in a USB speaker, or a screen with sound. An installed box finds it without a restart."
            return Finding("warn", "No socket that carries sound is in use, so the game is silent.", mend)
        if owners_card and owners_card not in cards:
            mend = "Plug it in, or delete ALSA_CARD in `sudo systemctl edit ratscrew` to let the box choose."
            return Finding("warn", f"Sound is fixed to the card {owners_card}, which has no speaker now.", mend)
        chosen = owners_card or cards[0]
        if context.playing:
            return Finding("ok", f"The running game plays on the card {chosen}.")
    result = context.try_sound(chosen)
    if result.ok:
        return Finding("ok", f"The speaker opens{f', on the card {chosen}' if chosen else ''}.")
    mend = "Plug in a speaker, and close any other program that has it."
    if context.on_pi:
        mend += " `sudo apt install alsa-utils` brings the sound library, and `speaker-test` tries it."
    return Finding("warn", f"The game will be silent: {result.output}.", mend)


def power(context: CheckContext) -> Finding:
    if not context.on_pi:
        return _NOT_A_PI
    machine = context.machine
    if told := re.search(r"throttled=(0x[0-9a-f]+)", machine.system("vcgencmd", "get_throttled", timeout_s=5).output):
        flags = int(told[1], 16)
    elif alarms := [name for name in machine.glob("/sys/class/hwmon/*/name") if "rpi_volt" in machine.read(name)]:
        flags = _LOW_NOW if machine.read(alarms[0].with_name("in0_lcrit_alarm")).strip() == "1" else 0
    else:
        return Finding("skip", "The firmware did not say.", "Run `sudo apt install raspi-utils`, for vcgencmd.")
    if flags & _LOW_NOW:
        return Finding("fail", "Under-voltage now: the Pi is slowed, and its card is at risk.", _BETTER_SUPPLY)
    if flags & _LOW_SINCE_BOOT:
        return Finding("warn", "There has been under-voltage since boot.", _BETTER_SUPPLY)
    if flags & _HOT_NOW:
        return Finding("warn", "The Pi is slowed because it is hot.", "Clear the vents, and fit a heat sink.")
    return Finding("ok", "No under-voltage since boot." if told else "No under-voltage now.")


def clock(context: CheckContext) -> Finding:
    machine, now = context.machine, time.time()
    reads = f"It reads {_date(now)}"
    if context.on_pi:
        mend = "Only the dates on records suffer. Join a network, or run `sudo date -s 'YEAR-MONTH-DAY HOUR:MINUTE'`."
        if machine.system("timedatectl", "show", "--value", "-pNTPSynchronized", timeout_s=10).output == "yes":
            return Finding("ok", f"{reads}, from the network.")
        battery_clock = machine.read("/sys/class/rtc/rtc0/since_epoch").strip()
        if not (battery_clock.isdecimal() and abs(int(battery_clock) - now) < CLOCK_SLACK_S):
            return Finding("warn", f"The clock is not set: no network or battery has told it the time. {reads}.", mend)
    else:
        mend = "If that is wrong, set the date in the system's settings. Only the dates on records suffer."
    last_saved = max((file.stat().st_mtime for file in home().glob("*") if file.is_file()), default=0)
    if max(last_saved, _EARLIEST_POSSIBLE) > now + CLOCK_SLACK_S:
        before = f"a file that was saved on {_date(last_saved)}" if last_saved > now else "Ratscrew was written"
        return Finding("warn", f"The clock is not set, or has gone back. {reads}, which is before {before}.", mend)
    return Finding("ok", f"{reads}.")


def _date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def data_folder(context: CheckContext) -> Finding:
    folder = home()
    nearest = next(place for place in (folder, *folder.parents) if os.path.lexists(place))
    elsewhere = "Set RATSCREW_HOME to a folder of yours on a disk."
    if not nearest.is_dir():
        return Finding("fail", f"{nearest} is not a folder.", f"Move it away. Or: {elsewhere}")
    mount = context.machine.mount_of(str(nearest.resolve()))
    if mount and mount.read_only:
        return Finding(
            "fail", f"{folder} is on a read-only disk.", f"Mount {mount.folder} for writing. Or: {elsewhere}"
        )
    if shut := _closed_to_us(folder, nearest):
        if nearest != folder:
            mend = elsewhere
        elif folder == Path(system_files.DATA):
            mend = "Run `ratscrew setup` again, which gives the box its files back."
        else:
            mend = f"Run `sudo chown -R $USER: {shlex.quote(str(folder))}`." if os.name == "posix" else elsewhere
        return Finding("fail", f"This user may not write to {shut}, so nothing is saved there.", mend)
    if mount and mount.kind in ("tmpfs", "ramfs", "overlay"):
        overlay = f"Turn off the overlay file system in `sudo raspi-config`, or mount a partition at {folder}."
        return Finding(
            "fail" if context.on_pi else "warn",
            f"{folder} is on {mount.kind}, so records and calibration will not last.",
            overlay if context.on_pi and mount.kind == "overlay" else elsewhere,
        )
    free_bytes = shutil.disk_usage(nearest).free
    if free_bytes < LEAST_FREE_BYTES:
        return Finding("fail", f"Only {free_bytes // 2**20} MiB is free for {folder}.", "Free some space on its disk.")
    if context.machine.installed and folder != Path(system_files.DATA):
        mend = f"Type `{system_files.LAUNCHER}` to reach the box's own."
        return Finding("warn", f"{folder} is not the installed box's folder, {system_files.DATA}.", mend)
    return Finding("ok", f"{folder} can be written, with {free_bytes / 2**30:.1f} GiB free.")


def _closed_to_us(folder: Path, nearest: Path) -> Path | None:
    if not os.access(nearest, os.W_OK | os.X_OK):
        return nearest
    files = sorted(folder.iterdir()) if nearest == folder else []
    # A pin map is only ever read, and is often put there with sudo.
    return next((f for f in files if f.is_file() and f.name != "pins.toml" and not os.access(f, os.W_OK)), None)


def service(context: CheckContext) -> Finding:
    machine = context.machine
    if not machine.installed:
        if not context.on_pi:
            return _NOT_A_PI
        return Finding(
            "skip", "The game does not start at boot.", "In the project's folder, run `sudo python3 run.py setup`."
        )
    read_log = "`sudo journalctl -u ratscrew -n 30` says why."
    state, restarts = context.service.get("ActiveState", "unknown"), context.service.get("NRestarts", "0")
    if machine.boots_to_desktop:
        mend = "Run `sudo systemctl set-default multi-user.target`, and reboot."
        return Finding("fail", "A desktop starts at boot, and takes the screen.", mend)
    if state == "inactive":
        return Finding("warn", "The game is stopped.", "Run `sudo systemctl start ratscrew`.")
    if state != "active":
        return Finding("fail", f"The game is not staying up ({state}; restarts: {restarts}).", read_log)
    if not machine.path(system_files.UNIT_LINK).is_symlink():
        return Finding("warn", "The game will not start at the next boot.", "Run `sudo systemctl enable ratscrew`.")
    if restarts != "0":
        return Finding("warn", f"The game is running, but has had to restart (restarts: {restarts}).", read_log)
    return Finding("ok", "The game is running, and starts at boot.")

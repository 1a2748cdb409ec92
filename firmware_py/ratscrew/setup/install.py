"""Plans an install, upgrade or removal from what is on the machine, so it can be shown or run again."""

import os
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from ratscrew import __version__
from ratscrew.clock import SECOND, Clock
from ratscrew.devices.pi import is_pi
from ratscrew.devices.pin_map import find_pin_map
from ratscrew.errors import RatscrewError
from ratscrew.formats.text import read_text
from ratscrew.setup import config_txt, roll_back, screen_mode, system_files
from ratscrew.setup.machine import CommandFailed, Machine, Size
from ratscrew.setup.pip_source import PipSource
from ratscrew.setup.plan import SetupPlan
from ratscrew.setup.releases import Releases
from ratscrew.setup.service_settings import ButtonSource, read_unit
from ratscrew.setup.upgrade import Upgrade, refuse_if_unfinished
from ratscrew.storage.files import set_aside, write_atomically

TRIAL_NS = 25 * SECOND  # longer than the unit's WatchdogSec, so that a version that hangs is caught too


def obstacle(machine: Machine, undo: bool = False) -> RatscrewError | None:
    """Why setup cannot run on this machine, if it cannot."""
    if not undo and not is_pi(machine.root):
        mend = "Run setup on the Pi; here, --dry-run shows what it would do."
        return RatscrewError("This is not a Raspberry Pi", mend)
    if not undo and (sys.maxsize < 2**32 or not machine.path(config_txt.PATH).exists()):
        mend = "Write that to the card, and start again."
        return RatscrewError("The box needs 64-bit Raspberry Pi OS Lite, Bookworm or later", mend)
    if not undo and machine.boots_to_desktop:
        return RatscrewError(
            "This Pi starts a desktop, which would keep the screen from the game",
            "Run `sudo systemctl set-default multi-user.target`, reboot, and run setup again.",
        )
    mounts = [machine.mount_of(folder) for folder in (system_files.PROGRAM, config_txt.PATH)]
    if any(mount and (mount.kind == "overlay" or mount.read_only) for mount in mounts):
        return RatscrewError(
            "The card is read-only, so no change would last",
            "In `sudo raspi-config`, under Performance Options, turn off the overlay file system and the boot "
            "partition's protection; reboot, and run setup again.",
        )
    return None


@dataclass(frozen=True)
class Choices:
    """What the owner asked for. None keeps a thing as the box has it."""

    pins: Path | None = None
    buttons: ButtonSource | None = None
    screen: Size | Literal["auto"] | None = None


def plan_install(machine: Machine, program: PipSource, clock: Clock, own_data: Path, choices: Choices) -> SetupPlan:
    """`own_data` is the data folder of the person who runs setup: a new box starts with a copy of it."""
    refuse_if_unfinished(machine)
    plan, data, pins, unit = SetupPlan(), machine.path(system_files.DATA), choices.pins, read_unit(machine)
    buttons = choices.buttons or unit.buttons
    adopt = not data.exists() and own_data.is_dir()
    pin_map = find_pin_map(own_data if adopt else data, pins)
    files = system_files.contents(unit.owners_card, buttons.flag)
    changed = {path: text for path, text in files.items() if machine.read(path) != text}
    releases = Releases(machine, program)
    new_program = not releases.up_to_date()

    if missing := machine.missing_packages(system_files.PACKAGES):
        plan.add(f"Install with apt: {' '.join(missing)}", partial(_apt, machine, missing), live=True)
    if new_program:
        source = program.checkout or program.package.parent
        plan.add(f"Install Ratscrew {__version__} from {source} in {system_files.PROGRAM}", releases.build)
    if adopt:
        plan.add(
            f"Copy your records and settings from {own_data} to {system_files.DATA}",
            partial(_copy_data, machine, own_data, data),
        )
    elif not data.exists():
        plan.add(f"Make the data folder {system_files.DATA}", partial(data.mkdir, parents=True))
    if new_program and releases.old and machine.installed:
        plan.upgrade = Upgrade(machine)
        plan.add("Stop the game, and keep a copy of its data to go back to", plan.upgrade.begin)
    if pins:
        plan.add(f"Use {pins} as the box's pin map", partial(_use_pins, pins, data / "pins.toml"))

    for path, text in changed.items():
        aside = ", setting aside the file that is there" if _somebody_elses(machine, path) else ""
        plan.add(f"Write {path}{aside}", partial(_write, machine, path, text))
    plan.add(
        f"Give the user {system_files.USER} the data folder and its groups", partial(_make_user, machine), live=True
    )
    if changed:
        plan.add("Keep the log on the card, and open any Buzz lamps to the game", partial(_reload, machine), live=True)
    _plan_power_button(plan, machine, pin_map.power)
    if choices.screen:
        _plan_screen(plan, machine, None if choices.screen == "auto" else choices.screen)
    elif problem := screen_mode.find_problem(machine):
        plan.notes.append(f"{problem.cause}. {problem.mend}")
    if new_program:
        plan.add("Switch to the new copy of the program", releases.switch_to_new)
    if not machine.path(system_files.UNIT_LINK).is_symlink():
        enable = partial(roll_back.replace_link, machine.path(system_files.UNIT_LINK), f"../{system_files.UNIT}")
        plan.add("Start the game at every boot", enable)
    start = partial(_start, machine, clock, plan.upgrade)
    plan.add(f"Start the game, and see that it stays up for {TRIAL_NS // SECOND} seconds", start, live=True)
    if plan.upgrade:
        plan.add("Keep the new version", plan.upgrade.keep)

    if unit.owners_command:
        plan.notes.append(
            "Your own ExecStart line overrules setup's choice of buttons. Delete the ExecStart lines in "
            "`sudo systemctl edit ratscrew`. For the timing board, then run `ratscrew setup --serial`."
        )
    else:
        plan.notes.append(f"The buttons are on {buttons}.")
    if not buttons.serial:
        config = config_txt.with_power_button(machine.read(config_txt.PATH), pin_map.power)
        for clash in config_txt.clashes(config, pin_map):
            plan.notes.append(f"In {config_txt.PATH}, {clash}. Remove that line and reboot.")
    card = unit.owners_card or next(iter(machine.sound_cards()), "")
    plan.notes.append(f"Sound goes to the card {card}." if card else "No speaker was found. Plug one in at any time.")
    return plan


def plan_undo(machine: Machine) -> SetupPlan:
    refuse_if_unfinished(machine)
    plan = SetupPlan()
    ours = [path for path in system_files.TEMPLATES if system_files.MARK in machine.read(path)]
    if machine.installed:
        plan.add("Stop the game", partial(machine.system, "systemctl", "stop", system_files.UNIT), live=True)
        if machine.path(system_files.UNIT_LINK).is_symlink():
            plan.add("No longer start it at boot", machine.path(system_files.UNIT_LINK).unlink)
    _plan_power_button(plan, machine, None)
    _plan_screen(plan, machine, None)
    for path in ours:
        plan.add(f"Remove {path}", machine.path(path).unlink)
    # The builder's clone may be in /opt/ratscrew too, so only our own names go.
    if any(os.path.lexists(machine.path(f"{system_files.PROGRAM}/{name}")) for name in ("current", "a", "b")):
        plan.add(f"Remove the program from {system_files.PROGRAM}", partial(_remove_program, machine))
    if ours:
        plan.add("Tell systemd", partial(machine.system, "systemctl", "daemon-reload"), live=True)
    if machine.path(system_files.DATA).exists():
        plan.notes.append(
            f"Records, calibration and settings stay in {system_files.DATA}, with its user {system_files.USER}."
        )
    return plan


def _run_or_raise(machine: Machine, mend: str, *words: str) -> None:
    result = machine.system(*words)
    if not result.ok:
        raise CommandFailed(f"{words[0]} failed", mend, result)


def _apt(machine: Machine, packages: list[str]) -> None:
    apt = ("apt-get", "-q", "-o", "DPkg::Lock::Timeout=300")  # a Pi's own updates hold the lock just after boot
    machine.system("dpkg", "--configure", "--pending")  # apt refuses to work after a power cut in its last run
    machine.system(*apt, "update")  # one dead source need not matter: if it does, the next line says so
    mend = "Check the network and the date, then run setup again."
    _run_or_raise(machine, mend, *apt, "install", "-y", "--no-install-recommends", *packages)


def _copy_data(machine: Machine, own_data: Path, data: Path) -> None:
    draft = data.with_name(".ratscrew.new")
    shutil.rmtree(draft, ignore_errors=True)

    def pipes_and_dead_links(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if not (Path(folder, name).is_file() or Path(folder, name).is_dir())]

    shutil.copytree(own_data, draft, ignore=pipes_and_dead_links)
    draft.chmod(0o755)
    machine.system("sync")  # or a power cut could leave empty files, and the copy is made only once
    draft.rename(data)


def _use_pins(source: Path, own: Path) -> None:
    text = read_text(source, 64 * 1024)
    if own.exists():
        if own.samefile(source) or own.read_bytes() == text.encode():
            return
        set_aside(own, "replaced")
    write_atomically(own, text)


def _somebody_elses(machine: Machine, name: str) -> bool:
    return machine.path(name).exists() and system_files.MARK not in machine.read(name)


def _write(machine: Machine, name: str, text: str) -> None:
    path = machine.path(name)
    if _somebody_elses(machine, name):
        set_aside(path, "before-setup")
    roll_back.replace_file(path, text.encode(), 0o755 if name == system_files.LAUNCHER else 0o644)


def _make_user(machine: Machine) -> None:
    mend = "Mend that, then run setup again."
    _run_or_raise(machine, mend, "systemd-sysusers", system_files.USER_FILE)
    _run_or_raise(machine, mend, "chown", "-R", "-h", f"{system_files.USER}:", system_files.DATA)


def _reload(machine: Machine) -> None:
    """Have journald and udev take up their new files now, which otherwise waits for the next boot."""
    machine.system("systemctl", "restart", "systemd-journald.service")
    machine.system("journalctl", "--flush")
    machine.system("udevadm", "control", "--reload")
    machine.system("udevadm", "trigger", "--action=add", "--subsystem-match=leds")


def _plan_power_button(plan: SetupPlan, machine: Machine, gpio: int | None) -> None:
    change = "Take the power button out of" if gpio is None else f"Put the power button on GPIO {gpio} in"
    _plan_boot_file(plan, machine, change, config_txt.PATH, lambda text: config_txt.with_power_button(text, gpio))


def _plan_screen(plan: SetupPlan, machine: Machine, size: Size | None) -> None:
    cmdline = machine.read(screen_mode.PATH)
    if size and not cmdline.strip():  # a file with only our setting would not boot
        raise RatscrewError(f"{screen_mode.PATH} is missing or empty", "Use --screen on Raspberry Pi OS.")
    setting = screen_mode.video_setting(machine, size) if size else None
    change = f"Put {setting} in" if setting else f"Take {screen_mode.our_setting(cmdline) or 'our mark'} out of"
    _plan_boot_file(plan, machine, change, screen_mode.PATH, lambda text: screen_mode.with_setting(text, setting))


def _plan_boot_file(plan: SetupPlan, machine: Machine, change: str, name: str, edit: Callable[[str], str]) -> None:
    path = machine.path(name)
    old = path.read_bytes().decode("latin-1") if path.exists() else ""  # latin-1 gives every byte back as it was
    new = edit(old)
    if new == old:
        return
    plan.add(f"{change} {name}", partial(roll_back.replace_file, path, new.encode("latin-1")))
    plan.notes.append(f"The change to {path.name} takes effect at the next boot: sudo reboot")


def _start(machine: Machine, clock: Clock, upgrade: Upgrade | None) -> None:
    since = ("--boot", f"--since=@{int(time.time())}")  # so that the old version's lines are not blamed on the new
    if _restart(machine):
        clock.sleep(TRIAL_NS)
        state = machine.service()
        if state.get("ActiveState") == "active" and state.get("NRestarts") == "0":
            return
    log = machine.system("journalctl", *since, "-q", "-t", "ratscrew", "-n", "8", "-o", "cat", "--no-pager")
    if upgrade and not upgrade.old_version_was_failing:
        raise CommandFailed("The new version did not stay up", "", log)
    if upgrade:
        upgrade.keep()  # going back would mend nothing
    raise CommandFailed("The box is installed, but the game did not stay up", "Run `ratscrew doctor`.", log)


def _restart(machine: Machine) -> bool:
    machine.system("sync")  # the owner may pull the plug as soon as the game shows
    machine.system("systemctl", "daemon-reload")
    machine.system("systemctl", "stop", system_files.UNIT)
    machine.system("systemctl", "reset-failed", system_files.UNIT)  # sets NRestarts to 0
    return machine.system("systemctl", "start", system_files.UNIT).ok


def _remove_program(machine: Machine) -> None:
    folder, link = machine.path(system_files.PROGRAM), machine.path(system_files.CURRENT)
    roll_back.finish(machine.root, partial(machine.system, "sync"))
    link.unlink(missing_ok=True)
    roll_back.draft_name(link).unlink(missing_ok=True)
    for copy in (folder / "a", folder / "b", machine.path(system_files.CACHE)):
        if copy.exists():
            shutil.rmtree(copy)
    if not any(folder.iterdir()):
        folder.rmdir()

"""The paths, packages and configuration files of an installed box."""

from pathlib import Path

USER = "ratscrew-box"  # not "ratscrew": that may well be the builder's own login, which can use sudo
UNIT = "ratscrew.service"
GROUPS = ("video", "render", "input", "gpio", "audio", "dialout")
VIDEO_PACKAGES = ("libdrm2", "libgbm1", "libegl1", "libgles2", "libgl1", "libgl1-mesa-dri", "libudev1")
# alsa-utils brings ALSA's library, whose own package has different names in Bookworm and Trixie.
PACKAGES = ("python3-venv", *VIDEO_PACKAGES, "alsa-utils", "kbd", "polkitd", "procps")

DATA = "/var/lib/ratscrew"
CACHE = "/var/cache/ratscrew"
PROGRAM = "/opt/ratscrew"
CURRENT = f"{PROGRAM}/current"
LAUNCHER = "/usr/local/bin/ratscrew"
UNIT_FILE = f"/etc/systemd/system/{UNIT}"
UNIT_LINK = f"/etc/systemd/system/multi-user.target.wants/{UNIT}"
USER_FILE = "/etc/sysusers.d/ratscrew.conf"

FILES = Path(__file__).with_name("files")
CONSTRAINTS = FILES / "constraints.txt"  # the exact version of every package that the box installs

MARK = "Written by `ratscrew setup`"  # a file without it is somebody else's
TEMPLATES = {
    USER_FILE: "sysusers.conf",
    UNIT_FILE: "ratscrew.service",
    "/etc/systemd/system/ratscrew-priority.service": "ratscrew-priority.service",
    LAUNCHER: "launcher.sh",
    "/etc/polkit-1/rules.d/50-ratscrew.rules": "polkit.rules",
    "/etc/systemd/system/ratscrew-console.service": "ratscrew-console.service",
    "/etc/systemd/journald.conf.d/50-ratscrew.conf": "journal.conf",
    "/etc/udev/rules.d/50-ratscrew.rules": "buzz-lamps.rules",
    "/etc/systemd/system.conf.d/50-ratscrew.conf": "watchdog.conf",
}


def contents(owners_card: str, buttons_flag: str = "--gpio") -> dict[str, str]:
    """The text of each file that setup writes, by its path. `owners_card` is "" if the box chooses its own."""
    values = {
        "@USER@": USER,
        "@DATA@": DATA,
        "@PYTHON@": f"{CURRENT}/bin/python",
        "@CARD@": owners_card,
        "@BUTTONS@": buttons_flag,
        "@MEMBERSHIPS@": "\n".join(f"m {USER} {group}" for group in GROUPS),
    }
    files = {}
    for path, template in TEMPLATES.items():
        text = (FILES / template).read_text(encoding="utf-8")
        for name, value in values.items():
            text = text.replace(name, value)
        files[path] = text
    return files

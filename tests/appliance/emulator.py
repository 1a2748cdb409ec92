"""A QEMU machine that stands in for a Pi: its card, power, screen and command line."""

import json
import os
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

CPU_INFO = r"Revision\t: c03111\nModel\t\t: Raspberry Pi 4 Model B Rev 1.1\n"
HUNG_S = 3600  # only to end a guest that hangs
# Without the processor's own support there may still be a /dev/kvm, but not one that runs a stock kernel.
KVM = os.access("/dev/kvm", os.R_OK | os.W_OK) and bool({"vmx", "svm"} & set(Path("/proc/cpuinfo").read_text().split()))


def wait_for(what, look, limit_s=600, every_s=0.1):
    until = time.monotonic() + limit_s
    while not (seen := look()):
        assert time.monotonic() < until, f"Waited {limit_s} s for {what}."
        time.sleep(every_s)
    return seen


class Emulator:
    """`image` is what build-card made, `share` appears at /mnt, and pictures and logs go to `out`."""

    def __init__(self, image, share, card, out):
        self._image, self._share, self._card, self._out = image, share, card, out
        self._power = ExitStack()
        self._cmdline = "console=tty1 quiet"
        subprocess.run(["cp", "--sparse=always", image / "card", card], check=True)

    def boot(self, screen=(800, 480), mode=""):
        """`mode` is the one that the screen asks for, such as 3840x2160@30. A "d" after it unplugs the screen."""
        (agent, agent_end), (monitor, monitor_end) = socket.socketpair(), socket.socketpair()
        cmdline = f"console=ttyS0 {self._cmdline} panic=-1 mitigations=off"
        cmdline += f" video=Virtual-1:{mode}" if mode else ""
        self._socket = 1
        words = [
            *("qemu-system-x86_64", "-accel", "kvm" if KVM else "tcg", "-cpu", "host" if KVM else "Nehalem"),
            *("-smp", "1", "-m", "2048", "-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"),
            *("-kernel", self._image / "vmlinuz", "-initrd", self._image / "initrd", "-append", cmdline),
            *("-drive", f"file={self._card},format=raw,if=virtio,cache=unsafe"),
            *("-virtfs", f"local,path={self._share},mount_tag=share,security_model=none,readonly=on"),
            *("-device", f"virtio-gpu-pci,id=video,max_outputs=2,xres={screen[0]},yres={screen[1]}"),
            *("-audiodev", "none,id=sound", "-device", "intel-hda", "-device", "hda-output,audiodev=sound"),
            *("-device", "qemu-xhci"),
            *("-serial", "stdio", "-chardev", f"socket,id=agent,fd={agent_end.fileno()}", "-serial", "chardev:agent"),
            *("-chardev", f"socket,id=qmp,fd={monitor_end.fileno()}", "-mon", "chardev=qmp,mode=control"),
        ]
        with agent_end, monitor_end, (self._out / "console.txt").open("a") as console:
            ends = (agent_end.fileno(), monitor_end.fileno())
            self._qemu = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=console, pass_fds=ends)
        self._power.callback(self._qemu.wait)
        self._power.callback(self._qemu.kill)
        self._agent, self._monitor = self._open(agent), self._open(monitor)
        self._qmp("qmp_capabilities")
        self.shell("until systemctl is-system-running --wait | grep -E 'running|degraded'; do sleep 5; done")

    def shut_down(self):
        """Cleanly. The next boot gets the card's cmdline.txt, as it would from a Pi's firmware."""
        self._cmdline = self.shell("head -n 1 /boot/firmware/cmdline.txt").strip()
        self.shell("sudo systemd-run --quiet --on-active=1 --timer-property=AccuracySec=1ms systemctl poweroff")
        self._qemu.wait(HUNG_S)
        self.cut_power()

    def on_the_card(self, script):
        """Run a script as root in the card of a machine that is switched off, at the host's own speed.

        Under emulation pip takes many minutes. There is no systemd here, so systemctl does nothing.
        """
        root = self._card.with_name("mounted")
        root.mkdir(exist_ok=True)
        inside = f"""
            mount -o loop "$1" "$2" && mount --bind -o ro "$3" "$2/mnt" && mount -t tmpfs none "$2/proc" &&
            printf '{CPU_INFO}' > "$2/proc/cpuinfo" &&
            env -i PATH=/usr/sbin:/usr/bin HOME=/root SUDO_USER=pi SYSTEMD_OFFLINE=1 chroot "$2" sh -ec "$4"
        """
        words = ["unshare", "--mount", "sh", "-c", inside, "-", self._card, root, self._share, script]
        done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self._log(script, done.stdout)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def cut_power(self):
        """Whatever the guest has not yet written to its card is lost."""
        self._power.close()

    def plug_in_screen(self):
        self.shell("echo detect | sudo tee /sys/class/drm/card*-Virtual-1/status")

    def move_screen_to_the_second_socket(self):
        """That one has another size."""
        self.shell("echo off | sudo tee /sys/class/drm/card*-Virtual-1/status")
        self.shell("echo on | sudo tee /sys/class/drm/card*-Virtual-2/status")
        self._socket = 2

    def plug_in_speaker(self):
        self._qmp("device_add", driver="usb-audio", id="speaker", audiodev="sound")

    def unplug_speaker(self):
        self._qmp("device_del", id="speaker")

    def type(self, *keys):
        """Press these keys, by QEMU's names for them, on the machine's keyboard."""
        for key in keys:
            self._qmp("send-key", keys=[{"type": "qcode", "data": key}], **{"hold-time": 20})
            time.sleep(1)

    def shell(self, line, status=0):
        """What this line prints when the user pi types it. A line that should fail gives its error instead."""
        actual, output, errors = self.ask("shell", line)
        self._log(line, output + errors)
        assert status in (actual, None), f"`{line}` ended with status {actual}:\n{output}{errors}"
        return errors if status else output

    def json(self, line):
        return json.loads(self.shell(f"{line} --json", status=None))

    def ask(self, *call):
        """Call a function of guest/agent.py."""
        self._agent.write(json.dumps(call).encode() + b"\n")
        self._agent.flush()
        return json.loads(self._agent.readline())

    def screendump(self, name):
        """Save what the emulated screen itself shows."""
        path = self._out / f"{name}.png"
        self._qmp("screendump", filename=str(path), format="png", device="video", head=self._socket - 1)
        return path

    def _log(self, line, output):
        with (self._out / "commands.txt").open("a") as log:
            log.write(f"$ {line}\n{output}")

    def _open(self, connection):
        connection.settimeout(HUNG_S)
        stream = self._power.enter_context(self._power.enter_context(connection).makefile("rwb"))
        assert stream.readline(), f"QEMU ended. See {self._out / 'console.txt'}."
        return stream

    def _qmp(self, command, **arguments):
        self._monitor.write(json.dumps({"execute": command, "arguments": arguments}).encode() + b"\n")
        self._monitor.flush()
        while "event" in (reply := json.loads(self._monitor.readline())):
            pass
        assert "return" in reply, reply

"""The `ratscrew` command. Each subcommand is the `command` of its own module, imported only when it is used."""

import errno
import importlib
import io
import os
import signal
import sys
from types import FrameType
from typing import NoReturn

import click

from ratscrew import __version__
from ratscrew.cli.common import pasteable
from ratscrew.errors import RatscrewError, did_you_mean, quoted
from ratscrew.setup.run_installed import hand_over
from ratscrew.words import harmless

COMMANDS = (
    *("play", "demo", "script", "rules", "simulate", "stats", "people", "replay"),
    *("buttons", "calibrate", "board", "doctor", "setup", "bench"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            raise RatscrewError(f"there is no command {quoted(cmd_name)}", did_you_mean(cmd_name, COMMANDS))
        command: click.Command = importlib.import_module(f"ratscrew.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:], "--help"]
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="ratscrew", message="%(prog)s %(version)s")
def cli() -> None:
    """Egyptian Rat Screw, with a referee that times every slap. With no command, it plays: see `play --help`."""


def _terminate(number: int, frame: FrameType | None) -> None:
    raise SystemExit(0)  # unwinds like Ctrl-C, so that lamps go out and records are closed


def main(args: list[str] | None = None) -> None:
    hand_over(sys.argv[1:] if args is None else args)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    signal.signal(signal.SIGTERM, _terminate)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup is obeyed
        signal.signal(signal.SIGHUP, _terminate)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name must not crash a console that lacks its letters
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # a closed one reads as empty
    try:
        sys.exit(cli.main(args, prog_name="ratscrew", standalone_mode=False) or 0)
    except RatscrewError as error:
        _fail(f"ratscrew: {error}\n".replace("`ratscrew ", f"`{pasteable()} "))
    except click.ClickException as error:
        error.show(usage := io.StringIO())
        _fail(usage.getvalue(), error.exit_code)
    except OSError as error:
        if error.filename or error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO):
            raise
        sys.stdout = None  # or Python would try it again on the way out
        _fail(f"ratscrew: input or output failed ({error.strerror}). Check where it is redirected.\n")
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)


def _fail(message: str, status: int = 2) -> NoReturn:
    try:
        click.echo(harmless(message), err=True, nl=False)
    except OSError:
        sys.stderr = None
    sys.exit(status)

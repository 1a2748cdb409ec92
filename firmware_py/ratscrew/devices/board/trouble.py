"""Why the timing board is away, in words for the screen."""

from typing import NamedTuple

from ratscrew.devices.board.ports import NoBoard
from ratscrew.devices.board.session import SessionEnd
from ratscrew.errors import RatscrewError
from ratscrew.language import exact_or_plain, tr, translatable

_ABSENT = translatable("The timing board is not plugged in. Plug it in with a USB data cable.")
_SILENT = translatable("The timing board does not answer. Unplug it and plug it back in.")
_FIRMWARE = translatable("The timing board needs its firmware. Run `ratscrew board`.")
_REFUSED = translatable("The timing board cannot be opened. Another program may have it, or you may lack permission.")
_ENDINGS = {
    SessionEnd.UNPLUGGED: _ABSENT,
    SessionEnd.RESTARTED: translatable("The timing board restarted. If it does so again, check its power."),
    SessionEnd.STOPPED: _SILENT,
    SessionEnd.OVERRUN: translatable("The timing board is swamped by a noisy input. Check its wiring."),
    SessionEnd.INTERRUPTED: _SILENT,
    SessionEnd.SILENT: _FIRMWARE,
    SessionEnd.STRANGER: _FIRMWARE,
    SessionEnd.NO_FIRMWARE: _FIRMWARE,
    SessionEnd.OTHER_VERSION: _FIRMWARE,
}


class Trouble(NamedTuple):
    """It is translated only when it is shown, since the board is opened before the settings name a language."""

    error: RatscrewError
    plain: str

    @property
    def words(self) -> str:
        return exact_or_plain(str(self.error), tr(self.plain))


def lost(ending: SessionEnd, port: str) -> Trouble:
    """The trouble when the session on this port is over."""
    return Trouble(ending.error(port), _ENDINGS[ending])


def refused(error: RatscrewError) -> Trouble:
    """The trouble when no port would open."""
    return Trouble(error, _ABSENT if isinstance(error, NoBoard) else _REFUSED)

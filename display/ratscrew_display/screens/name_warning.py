"""The warning, before play, about a name whose letters no font of ours has."""

from dataclasses import replace

from ratscrew.language import tr
from ratscrew_display.drawing.text_fitting import drawable
from ratscrew_display.scene import Briefing, Frame, Lobby, PartyBoard


def with_name_warning(frame: Frame) -> Frame:
    match scene := frame.scene:
        case Lobby() | PartyBoard():
            seats, patterns = [each.seat for each in scene.seats], []
        case Briefing():
            seats, patterns = list(scene.seats), [pattern.name for pattern in scene.patterns]
        case _:
            return frame
    if frame.notice:
        return frame
    for seat in seats:
        if not drawable(seat.name):
            warning = tr("Seat {seat}'s name can't be drawn: use Latin, Greek or Cyrillic letters", seat=seat.number)
            return replace(frame, notice=warning)
    if not all(map(drawable, patterns)):
        return replace(frame, notice=tr("A pattern's name can't be drawn: use Latin, Greek or Cyrillic letters"))
    return frame

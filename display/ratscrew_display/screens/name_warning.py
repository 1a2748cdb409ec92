"""The warning, before play, about a name whose letters no font of ours has."""

from dataclasses import replace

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
    whose = [f"Seat {seat.number}'s" for seat in seats if not drawable(seat.name)]
    whose += ["A pattern's" for name in patterns if not drawable(name)]
    if frame.notice or not whose:
        return frame
    return replace(frame, notice=f"{whose[0]} name can't be drawn: use Latin, Greek or Cyrillic letters")

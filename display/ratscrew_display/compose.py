"""A frame into sprites and places."""

from ratscrew_display import guide, pages, party, play
from ratscrew_display.pen import Motion, Pen
from ratscrew_display.scene import Briefing, Frame, Guide, Lobby, Menu, Notice, Play, Sheet, Winner


def compose(pen: Pen, frame: Frame) -> list[Motion]:
    """Leaves the still picture in the pen, and returns what moves in it."""
    match scene := frame.scene:
        case Play():
            return play.draw(pen, frame, scene)
        case Winner():
            return party.winner(pen, frame, scene)
        case Lobby():
            party.lobby(pen, frame, scene)
        case Briefing():
            party.briefing(pen, frame, scene)
        case Menu():
            pages.menu(pen, frame, scene)
        case Sheet():
            pages.sheet(pen, frame, scene)
        case Notice():
            pages.notice(pen, frame, scene)
        case Guide():
            guide.draw(pen, frame, scene)
    return []

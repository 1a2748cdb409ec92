"""Lays out a frame: picks the screen for its scene, and gives each sprite with its place."""

from ratscrew_display.drawing.pen import Motion, Pen
from ratscrew_display.scene import (
    Briefing,
    DrillResult,
    Frame,
    Guide,
    Ladder,
    Lobby,
    Menu,
    Notice,
    PartyBoard,
    Play,
    Podium,
    PracticeMenu,
    Sheet,
    Twist,
    Winner,
)
from ratscrew_display.screens import (
    briefing,
    calibration_step,
    drill_result,
    figures_table,
    ladder,
    lobby,
    menu,
    notice,
    party_board,
    party_podium,
    party_twist,
    practice_menu,
    winner,
)
from ratscrew_display.screens.name_warning import with_name_warning
from ratscrew_display.screens.play import screen as play
from ratscrew_display.screens.seat_places import with_room_for_all


def compose(pen: Pen, frame: Frame, around: Play | None = None) -> list[Motion]:
    """Leaves the still picture in the pen, and returns what moves in it. `around` is for `play.draw`."""
    frame = with_name_warning(with_room_for_all(frame))
    match scene := frame.scene:
        case Play():
            return play.draw(pen, frame, scene, around)
        case Winner():
            return winner.draw(pen, frame, scene)
        case Ladder():
            return ladder.draw(pen, frame, scene)
        case DrillResult():
            return drill_result.draw(pen, frame, scene)
        case PracticeMenu():
            practice_menu.draw(pen, frame, scene)
        case Lobby():
            lobby.draw(pen, frame, scene)
        case PartyBoard():
            party_board.draw(pen, frame, scene)
        case Podium():
            return party_podium.draw(pen, frame, scene)
        case Twist():
            party_twist.draw(pen, frame, scene)
        case Briefing():
            briefing.draw(pen, frame, scene)
        case Menu():
            menu.draw(pen, frame, scene)
        case Sheet():
            figures_table.draw(pen, frame, scene)
        case Notice():
            notice.draw(pen, frame, scene)
        case Guide():
            calibration_step.draw(pen, frame, scene)
    return []

"""A mode is one thing that the box can be doing: the lobby, a match, calibration."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.inputs.reader import Intake
from ratscrew.language import tr
from ratscrew_display.events import WindowEvent
from ratscrew_display.scene import Cue, Frame, Notice, Scene


class Screen(Protocol):
    def pump(self) -> list[WindowEvent]:
        """Keys, gamepads and clicks since the last call."""

    def show(self, frame: Frame) -> int | None:
        """Put the frame up, or carry on its animation, if a refresh is due. Returns when it went up, if it did."""


class Sound(Protocol):
    def play(self, cue: Cue) -> None: ...

    def say(self, clips: Sequence[str]) -> bool:
        """Speak these clips in a row, cutting off whatever was being said. Returns whether it can be heard."""

    def set_volume(self, volume: float) -> None: ...


class Keyboard(Enum):
    """What the keys do in a mode."""

    PLAY = auto()  # each is its seat's button, and Enter and Escape are start
    MENU = auto()  # the arrows, Enter, Escape and the seats' numbers go to `steer`; the rest are buttons
    PAGE = auto()  # as in a menu, but there is nothing for the arrows to move, so they are buttons
    TEXT = auto()  # the arrows, Enter, Escape, Backspace and what is typed go to `steer`; none is a button


@dataclass(frozen=True)
class Action:
    """One thing that can be done on a screen. Both what a gesture does and the legend come from these.

    Any of `acts` calls `do`, or `handle` with the gesture. Each returns the mode to go to, or None to stay. With
    neither, the mode reads that press itself. The legend names the first button and the first key among `acts`.
    """

    words: str  # for the legend; "" if the seats' own panels explain it
    acts: tuple[Act, ...]
    do: "Callable[[], Mode | None] | None" = None
    handle: "Callable[[Gesture], Mode | None] | None" = None
    one_button: bool | None = None  # whether a tap moves and a hold chooses; None goes by the host's seat


START_OR_ESCAPE = (Act.START, Act.BACK)
START_OR_ENTER = (Act.START, Act.ENTER)


class Mode:
    """The base of every screen.

    The loop calls `step` about every millisecond, and asks for the scene and the actions whenever `changed` is set.
    """

    def __init__(self) -> None:
        self.changed = True
        self.cues: list[Cue] = []
        self.hurried = False  # keys must be read every millisecond, since their timing matters

    def step(self, intake: Intake) -> "Mode | None":
        """Returns the mode to go on in: itself, another, or None to end the program."""
        raise NotImplementedError

    def keyboard(self) -> Keyboard:
        return Keyboard.PLAY

    def actions(self) -> list[Action]:
        """Everything that can be done on this screen now, in the order of its legend."""
        return []

    def steer(self, gesture: Gesture) -> "Mode | None":
        """Carry out the first action that takes this gesture. Returns the mode to go to, or None to stay."""
        for action in self.actions():
            if gesture.act in action.acts:
                return action.handle(gesture) if action.handle else action.do() if action.do else None
        return None

    def pause(self, why: str) -> None:
        """Called when someone cannot play: their gamepad is out, or the window is behind another."""

    def scene(self) -> Scene:
        raise NotImplementedError

    def lamps(self) -> Set[int]:
        return frozenset()

    def shown(self, at_ns: int) -> None:
        """The scene last asked for went up on the screen at this time, not counting the screen's own lag."""


class Exit(Mode):
    """Ends the program."""

    def step(self, intake: Intake) -> None:
        return None

    def scene(self) -> Scene:
        return Notice(tr("Goodbye"), ())


Next = Callable[[], Mode]  # makes the mode to go on to

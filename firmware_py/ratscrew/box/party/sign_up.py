"""Signing up: a guest slaps at any seat, takes a name, and leaves the seat to the next."""

from collections.abc import Callable, Set
from dataclasses import replace

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import GestureMode
from ratscrew.box.menu_gestures import SEAT_BUTTONS, Act, Gesture
from ratscrew.box.menu_navigation import join_key, menu_keys
from ratscrew.box.mode import START_OR_ESCAPE, Action, Keyboard, Mode, Next
from ratscrew.box.names.known_names import KnownNames
from ratscrew.box.names.picker import NamePickers, typing_actions
from ratscrew.box.party import wording
from ratscrew.box.party.night_state import FEWEST_GUESTS, Night
from ratscrew.clock import MS, SECOND
from ratscrew.inputs.signals import Role
from ratscrew.language import tr
from ratscrew_display.scene import Cue, LobbySeat, PartyBoard

FLURRY_NS = 500 * MS  # a double slap neither takes a name unread nor signs up a second guest
OFFER_NS = 10 * SECOND  # a name that nobody touches for this long is withdrawn, since a stray slap may have raised it


class SignUpMode(GestureMode):
    """`places` is how many seats there are now, `add` says whether it took the name, and start goes to `done`."""

    def __init__(
        self,
        controls: Controls,
        known_names: KnownNames,
        night: Callable[[], Night],
        places: Callable[[], int],
        add: Callable[[str], bool],
        done: Next,
    ) -> None:
        super().__init__(controls)
        self._night, self._places, self._add, self._done = night, places, add, done
        self._pickers = NamePickers(known_names, self.cues, self._take)
        self._slapped_ns: dict[int, int] = {}
        self._touched_ns: dict[int, int] = {}  # when each seat's offer was last worked
        self._welcomed: dict[int, str] = {}

    def offer(self, seat: int, typing: bool = False) -> None:
        self._pickers.open(seat, self._night().here, typing=typing)
        self._touched_ns[seat] = self.now_ns

    def welcome(self, seat: int, name: str) -> None:
        """The seat shows who signed up there, until the next guest does."""
        self._welcomed[seat] = name

    def _take(self, seat: int, name: str) -> None:
        self._slapped_ns[seat] = self.now_ns
        if self._add(name):
            self.welcome(seat, name)
            self.cues.append(Cue("join", seat))

    def keyboard(self) -> Keyboard:
        return Keyboard.TEXT if self._pickers.typist else Keyboard.MENU

    def actions(self) -> list[Action]:
        on_panels = Action("", (Act.SEAT, *SEAT_BUTTONS, Act.UP, Act.DOWN), handle=self._work_panel)
        if self._pickers.typist:
            return [*typing_actions(self._work_panel), Action("", (Act.START,), self._done), on_panels]
        done = Action(tr("That is everyone"), (*START_OR_ESCAPE, Act.ENTER, Act.HOLD_START), handle=self._finish)
        if self.controls.at_keyboard:
            return [Action(tr("Type a guest's name"), (Act.ENTER,), lambda: self.offer(1, True)), done, on_panels]
        return [
            Action(tr("Sign up"), (Act.CHOOSE,), handle=self._work_panel),
            Action(tr("Another name"), (Act.MOVE,), handle=self._work_panel),
            done,
            on_panels,
        ]

    def steer(self, gesture: Gesture) -> Mode | None:
        """Left and Right move nothing here, so they stay the buttons of the seat whose panel shows them."""
        if not gesture.seat and not self._pickers.typist:
            for (role, seat), key in self.controls.devices.keys.keys.items():
                if seat and menu_keys(self.controls).get(key) is gesture.act and gesture.act in (Act.LEFT, Act.RIGHT):
                    flips = role is Role.FLIP or seat in self.controls.one_button
                    return None if gesture.repeated else super().steer(Gesture(Act.MOVE if flips else Act.CHOOSE, seat))
        return super().steer(gesture)

    def _finish(self, gesture: Gesture) -> Mode | None:
        """Leave, taking no name that is only on offer. A gamepad's back button first withdraws its own seat's offer."""
        if gesture.seat not in self._pickers:
            return self._done()
        self._work_panel(gesture)
        return None

    def _work_panel(self, gesture: Gesture) -> None:
        seat = gesture.seat or self._pickers.typist
        self._touched_ns[seat] = self.now_ns
        if gesture.act is Act.CHOOSE and self.now_ns - self._slapped_ns.get(seat, -FLURRY_NS) < FLURRY_NS:
            return
        slapped = gesture.act is Act.CHOOSE or (gesture.act is Act.MOVE and seat in self.controls.one_button)
        if gesture.act is Act.SEAT:
            if seat <= self._places():
                self.offer(seat, typing=True)
        elif seat in self._pickers:
            self._pickers.act(seat, gesture, self.now_ns)
        elif slapped and seat <= self._places():
            self._slapped_ns[seat] = self.now_ns
            self.offer(seat)

    def tick(self) -> None:
        for seat, touched_ns in self._touched_ns.items():
            if seat in self._pickers and seat != self._pickers.typist and self.now_ns - touched_ns > OFFER_NS:
                self._pickers.act(seat, Gesture(Act.BACK), self.now_ns)
                self.changed = True

    def scene(self) -> PartyBoard:
        night = self._night()
        count = len(night.here)
        lines = (tr("Slap any button, and a name comes up."), tr("Flip for another, or slap to take it."))
        too_few = tr("It takes {count} guests or more", count=FEWEST_GUESTS)
        return PartyBoard(
            tr("Who has arrived?") if night.begun else tr("Who is playing?"),
            tuple(map(self._place, range(1, self._places() + 1))),
            wording.guest_lines(night),
            lines=(*lines, tr("Remember it, and let the next guest in.")),
            foot=wording.plan(night) if count >= FEWEST_GUESTS else too_few,
        )

    def _place(self, seat: int) -> LobbySeat:
        key = join_key(self.controls, seat)
        panel = replace(
            self.controls.seat_panel(seat, None), status=tr("Press {key}", key=key) if key else tr("Slap to sign up")
        )
        if seat in self._pickers:
            panel = replace(panel, name=tr("Slap to be"), kind="person", lamp=True, status="")
        elif seat in self._welcomed:
            panel = replace(
                panel, name=self._welcomed[seat], kind="person", status=tr("You are in! Next?"), tone="good"
            )
        return self._pickers.on_panel(panel)

    def lamps(self) -> Set[int]:
        return {seat for seat in range(1, self._places() + 1) if seat in self._pickers}

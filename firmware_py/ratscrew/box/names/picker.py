"""Picking a name on a seat's own panel, by its buttons or by typing. Every seat can do it at once."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from string import ascii_uppercase

from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.menus import following
from ratscrew.box.names.known_names import KnownNames
from ratscrew.clock import MS
from ratscrew.match.player import LONGEST_NAME
from ratscrew_display.scene import Cue, Hint, LobbySeat, Seat

INITIALS = 3
END = "_"
MOST_OFFERED = 24
READING_NS = 450 * MS  # a held flip stays this long on each name
TYPING_HINTS = Hint("A-Z", "Type a name"), Hint("↑ ↓", "Others"), Hint("ENTER", "Take it"), Hint("ESC", "Cancel")


class NameAction(Enum):
    SPELL = "Spell initials"
    LEAVE = "Leave"
    CANCEL = "Never mind"


class NamePicker:
    """One seat's choices. Flip turns up the next choice or letter, and slap takes it."""

    def __init__(self, choices: Sequence[str | NameAction]) -> None:
        self.choices, self.choice = choices, choices[0]
        self.letters: str | None = None  # initials being spelt; the last is under the cursor
        self.typed = ""
        self._moved_ns = 0

    @property
    def shown(self) -> str | NameAction:
        """What the seat would get if it stopped now."""
        if self.letters is not None:
            return self.letters.rstrip(END) or NameAction.CANCEL
        return " ".join(self.typed.split()) or self.choice

    def move(self, step: int, held: bool, now_ns: int) -> None:
        if self.letters is not None:
            self.letters = self.letters[:-1] + following(END + ascii_uppercase, self.letters[-1], step)
        elif not held or now_ns - self._moved_ns >= READING_NS:
            choices = [each for each in self.choices if not held or isinstance(each, str) or each is self.choice]
            self.choice, self.typed, self._moved_ns = following(choices, self.choice, step), "", now_ns

    def type(self, text: str) -> None:
        kept = "".join(each for each in text if each.isprintable() or each.isspace())
        self.typed = unicodedata.normalize("NFC", self.typed + kept).lstrip()[:LONGEST_NAME]

    def choose(self) -> bool:
        """Whether the seat has finished. Each initial begins blank, so none is added that nobody chose."""
        if self.shown is NameAction.SPELL:
            self.letters = END
        elif self.letters and len(self.letters) < INITIALS and not self.letters.endswith(END):
            self.letters += END
        else:
            return True
        return False


class NamePickers:
    """The pickers that are open. `take` is given a seat and the name that it chose, and `leave` a seat that goes."""

    def __init__(
        self,
        known_names: KnownNames,
        cues: list[Cue],
        take: Callable[[int, str], None],
        leave: Callable[[int], None] | None = None,
    ) -> None:
        self._known_names, self._cues, self._take, self._leave = known_names, cues, take, leave
        self._open: dict[int, NamePicker] = {}
        self.typist = 0  # the seat whose picker has the keyboard

    def __contains__(self, seat: int) -> bool:
        return seat in self._open

    def open(self, seat: int, taken: Collection[str], swaps: Sequence[str] = (), typing: bool = False) -> None:
        """It offers a new name, then the likeliest old one, then the rest in order. `swaps` come last."""
        self._open.pop(seat, None)
        offered = [each for picker in self._open.values() for each in picker.choices[:2] if isinstance(each, str)]
        known = [name for name in self._known_names.known(seat) if name not in taken][:MOST_OFFERED]
        likeliest = [name for name in known if name not in offered][:1]
        actions = [NameAction.SPELL] * (not typing) + [NameAction.LEAVE] * bool(self._leave)
        rest = sorted((name for name in known if name not in likeliest), key=str.casefold)
        new = self._known_names.new_name([*taken, *offered])
        self._open[seat] = NamePicker([new, *likeliest, *actions, NameAction.CANCEL, *rest, *swaps])
        self._cues.append(Cue("move", seat))
        if typing:
            self._open.pop(self.typist if self.typist != seat else 0, None)
            self.typist = seat

    def act(self, seat: int, gesture: Gesture, now_ns: int) -> None:
        picker = self._open[seat]
        match gesture.act:
            case Act.MOVE | Act.DOWN | Act.UP:
                picker.move(-1 if gesture.act is Act.UP else 1, gesture.repeated, now_ns)
                self._cues.append(Cue("move", seat))
            case Act.CHOOSE | Act.ENTER:
                self._cues.append(Cue("choose", seat))
                if picker.choose():
                    self._close(seat, picker.shown)
            case Act.TYPE:
                picker.type(gesture.text)
            case Act.ERASE:
                picker.typed = picker.typed[:-1]
            case Act.BACK:
                self._close(seat, NameAction.CANCEL)

    def close_all(self, taken: Collection[str]) -> None:
        """The game is starting. Each seat keeps the name that it shows, if that is nobody else's."""
        taken = set(taken)
        for seat, picker in list(self._open.items()):
            name = picker.shown
            self._close(seat, name if isinstance(name, str) and name not in taken else NameAction.CANCEL)
            taken.add(str(name))

    def _close(self, seat: int, choice: str | NameAction) -> None:
        del self._open[seat]
        self.typist = 0 if seat == self.typist else self.typist
        if isinstance(choice, str):
            same = (name for name in self._known_names.known() if name.casefold() == choice.casefold())
            self._take(seat, next(same, choice))
        elif choice is NameAction.LEAVE and self._leave:
            self._leave(seat)

    def on_panel(self, panel: Seat, host: bool = False) -> LobbySeat:
        if not (picker := self._open.get(panel.number)):
            return LobbySeat(panel, host)
        if picker.typed:
            return LobbySeat(panel, host, "Enter: done", picker.typed + END)
        if picker.letters is not None:
            prompt = "Flip: a letter" if picker.letters.endswith(END) else "Slap: take it"
            return LobbySeat(panel, host, prompt, picker.letters)
        return LobbySeat(panel, host, picker.choice if isinstance(picker.choice, str) else picker.choice.value)

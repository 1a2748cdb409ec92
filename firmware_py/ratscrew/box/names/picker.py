"""Picking a name on a seat's own panel, by its buttons or by typing. Every seat can do it at once."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import Enum
from string import ascii_uppercase
from typing import Self

from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.menus import following
from ratscrew.box.mode import Action, Mode
from ratscrew.box.names.known_names import KnownNames
from ratscrew.box.names.name_index import SHORT_LIST, NameGroup, alphabetical, index_of
from ratscrew.clock import MS
from ratscrew.language import tr, translatable
from ratscrew.match.player import LONGEST_NAME, name_key, tidy_name, why_not_a_name
from ratscrew_display.scene import Cue, LobbySeat, Seat

INITIALS = 3
END = "_"
MOST_OFFERED = 24
READING_NS = 450 * MS  # a held flip stays this long on each name


def typing_actions(handle: Callable[[Gesture], Mode | None], others: bool = True) -> list[Action]:
    """The keys of a name that is being typed. With `others`, the arrows turn up the names on offer."""
    actions = [Action(tr("Type a name"), (Act.TYPE, Act.ERASE), handle=handle)]
    if others:
        actions.append(Action(tr("Others"), (Act.UP, Act.DOWN), handle=handle))
    return [
        *actions,
        Action(tr("Take it"), (Act.ENTER,), handle=handle),
        Action(tr("Cancel"), (Act.BACK,), handle=handle),
    ]


class NameAction(Enum):
    SPELL = translatable("Spell initials")
    FIND = translatable("Find my name")
    LEAVE = translatable("Leave")
    CANCEL = translatable("Never mind")


Choice = str | NameAction | NameGroup


class NamePicker:
    """One seat's choices. Flip turns up the next choice or letter, and slap takes it.

    `new` are the names among the choices that were nobody's, and `everyone` the names that can be found.
    """

    def __init__(self, choices: Sequence[Choice], new: Collection[str] = (), everyone: Sequence[str] = ()) -> None:
        self.choices, self.choice = choices, choices[0]
        self.new, self._everyone = new, everyone
        self.letters: str | None = None  # initials being spelt; the last is under the cursor
        self.typed = ""
        self._most_letters = INITIALS
        self._moved_ns = 0

    @classmethod
    def for_spelling(cls, most_letters: int) -> Self:
        """A picker that offers nothing, and begins at the first letter."""
        picker = cls([NameAction.CANCEL])
        picker.letters, picker._most_letters = END, most_letters
        return picker

    @property
    def shown(self) -> Choice:
        """What the seat would get if it stopped now."""
        if self.letters is None or self.typed:
            return tidy_name(self.typed) or self.choice
        return self.letters.rstrip(END) or NameAction.CANCEL

    def act(self, gesture: Gesture, now_ns: int) -> bool:
        """Returns whether the seat has finished."""
        match gesture.act:
            case Act.MOVE | Act.DOWN | Act.UP:
                self._move(-1 if gesture.act is Act.UP else 1, gesture.repeated, now_ns)
            case Act.CHOOSE | Act.ENTER:
                return self._choose()
            case Act.TYPE:
                kept = "".join(each for each in gesture.text if each.isprintable() or each.isspace())
                self.typed = unicodedata.normalize("NFC", self.typed + kept).lstrip()[:LONGEST_NAME]
            case Act.ERASE:
                self.typed = self.typed[:-1]
        return False

    def _move(self, step: int, held: bool, now_ns: int) -> None:
        if self.letters is not None:
            self.letters = self.letters[:-1] + following(END + ascii_uppercase, self.letters[-1], step)
        elif not held or now_ns - self._moved_ns >= READING_NS:
            choices = [
                each for each in self.choices if not (held and isinstance(each, NameAction)) or each is self.choice
            ]
            self.choice, self.typed, self._moved_ns = following(choices, self.choice, step), "", now_ns

    def _choose(self) -> bool:
        """Each initial begins blank, so none is added that nobody chose."""
        shown, letters = self.shown, "" if self.typed else self.letters
        if shown is NameAction.SPELL:
            self.letters = END
        elif shown is NameAction.FIND or isinstance(shown, NameGroup):
            self.choices = [
                *index_of(shown.names if isinstance(shown, NameGroup) else self._everyone),
                NameAction.CANCEL,
            ]
            self.choice = self.choices[0]
        elif letters and len(letters) < self._most_letters and not letters.endswith(END):
            self.letters = letters + END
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
        """It offers a new name, the likeliest old one, another new one, then the latest in order. `swaps` come last."""
        names = self._known_names
        names.refresh()
        self._open.pop(seat, None)
        offered = self._on_offer()
        known = [name for name in names.known(seat) if name not in taken]
        likeliest = [name for name in known if name not in offered][:1]
        new = names.new_name([*taken, *offered])
        # The lobby has no second new name, so that leaving stays near. It comes from the far end of the list.
        other = [] if self._leave else [names.new_name([*taken, *offered, new], from_the_end=True)]
        actions = [] if typing else [NameAction.SPELL]
        if len(known) > SHORT_LIST:
            actions.append(NameAction.FIND)
        if self._leave:
            actions.append(NameAction.LEAVE)
        rest = alphabetical(name for name in known[:MOST_OFFERED] if name not in likeliest)
        choices: list[Choice] = [new, *likeliest, *other, *actions, NameAction.CANCEL, *rest, *swaps]
        self._open[seat] = NamePicker(choices, (new, *other), known)
        self._cues.append(Cue("move", seat))
        if typing:
            self._open.pop(self.typist if self.typist != seat else 0, None)
            self.typist = seat

    def _on_offer(self) -> list[str]:
        """The names that the open pickers show first."""
        firsts = (each for picker in self._open.values() for each in (*picker.new, *picker.choices[:2]))
        return [each for each in firsts if isinstance(each, str)]

    def act(self, seat: int, gesture: Gesture, now_ns: int) -> None:
        picker = self._open[seat]
        if gesture.act in (Act.MOVE, Act.DOWN, Act.UP):
            self._cues.append(Cue("move", seat))
        elif gesture.act in (Act.CHOOSE, Act.ENTER):
            self._cues.append(Cue("choose", seat))
        if gesture.act is Act.BACK:
            self._close(seat, NameAction.CANCEL)
        elif picker.act(gesture, now_ns):
            self._close(seat, picker.shown)

    def close_all(self, taken: Collection[str]) -> None:
        """The game is starting. Each seat keeps the name that it shows, unless it was only passing somebody's."""
        keys = set(map(name_key, taken))
        for seat, picker in list(self._open.items()):
            name = picker.shown
            meant = name in picker.new or picker.typed or picker.letters
            kept = meant and isinstance(name, str) and name_key(name) not in keys
            self._close(seat, name if kept else NameAction.CANCEL)
            keys.add(name_key(str(name)))

    def _close(self, seat: int, choice: Choice) -> None:
        names, picker = self._known_names, self._open.pop(seat)
        self.typist = 0 if seat == self.typist else self.typist
        if isinstance(choice, str) and (names.spelling(choice) in names.known() or not why_not_a_name(choice)):
            names.refresh()
            if choice in picker.new and not picker.typed and names.spelling(choice):  # somebody else was quicker
                choice = names.new_name(self._on_offer())
            name = names.spelling(choice) or choice
            self._take(seat, name)
            names.meet(name)
        elif choice is NameAction.LEAVE and self._leave:
            self._leave(seat)

    def on_panel(self, panel: Seat, host: bool = False) -> LobbySeat:
        if not (picker := self._open.get(panel.number)):
            return LobbySeat(panel, host)
        if picker.typed:
            return LobbySeat(panel, host, tr("Enter: done"), picker.typed + END)
        if picker.letters is not None:
            prompt = tr("Flip: a letter") if picker.letters.endswith(END) else tr("Slap: take it")
            return LobbySeat(panel, host, prompt, picker.letters)
        choice = picker.choice
        if isinstance(choice, NameAction):
            return LobbySeat(panel, host, tr(choice.value))
        if isinstance(choice, NameGroup):
            return LobbySeat(replace(panel, name=tr("It begins")), host, choice.label)
        # Somebody's name must not pass for one more that is on offer.
        return LobbySeat(panel if choice in picker.new else replace(panel, name=tr("Back again?")), host, choice)

"""Menus, worked by flip, slap and start, or by the keyboard, the mouse and a D-pad."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import SETTLE_NS, GestureMode
from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.mode import START_OR_ESCAPE, Action, Exit, Mode, Next
from ratscrew.clock import SECOND
from ratscrew.language import tr
from ratscrew.systemd import under_service
from ratscrew_display.scene import Cue, Guide, Menu, Notice, Row, Scene, Sheet, Tone

KEEP_CONTROL_NS = 4 * SECOND  # how long the last seat to touch a menu keeps the others out
MOVES = (Act.MOVE, Act.SCROLL, Act.POINT)  # beside the arrows, what moves a highlight
SHEET_ROWS = 8  # on one page
_T = TypeVar("_T")


@dataclass(frozen=True)
class Item:
    """One row of a menu."""

    label: str
    choose: Callable[[], Mode | None]  # None stays in the menu
    value: str = ""
    note: str = ""
    cards: tuple[str, ...] = ()
    tone: Tone = "plain"
    adjust: Callable[[int], None] | None = None  # steps its value forwards (1) or back (-1)
    picture: str = ""  # these two are for a menu of pictures: see the display's `Row`
    tile: bool = False


def following(choices: Sequence[_T], current: _T, step: int = 1) -> _T:
    """The next choice, going round."""
    return choices[(choices.index(current) + step) % len(choices)] if current in choices else choices[0]


def value_item(label: str, choices: Mapping[_T, str], current: _T, take: Callable[[_T], None], note: str = "") -> Item:
    """A row that goes round its choices, each with its words. `take` is given the new one."""

    def adjust(step: int = 1) -> None:
        take(following(list(choices), current, step))

    return Item(label, adjust, choices.get(current, ""), note, adjust=adjust)


def _beside(items: Sequence[Item], row: int, step: int) -> int:
    """The picture to the right (1) or left (-1) of this one. A small button that hangs under a tile is passed over."""
    row = (row + step) % len(items)
    while row and not items[row].tile and any(item.tile for item in items[row:]):
        row += step
    return row


class Cursor:
    """The highlighted row of a list of items. Every menu and question is worked through one of these."""

    def __init__(self, items: Callable[[], Sequence[Item]], cues: list[Cue], row: int = 0) -> None:
        self.items, self.row, self._cues = items, row, cues
        self.anchor: int | None = None  # the row that a list stays scrolled to while the mouse moves the highlight

    @property
    def item(self) -> Item:
        items = self.items()
        return items[self.row % len(items)]

    def actions(self, handle: Callable[[Gesture], Mode | None] | None = None, start: bool = False) -> list[Action]:
        """The actions that move and choose, which go to `handle` or else `act`. With `start`, start chooses too."""
        handle = handle or self.act
        chooses = (Act.ENTER, Act.CHOOSE, Act.START) if start else (Act.ENTER, Act.CHOOSE)
        move = Action(tr("Move"), (Act.UP, Act.DOWN, *MOVES), handle=handle)
        if self.item.picture:  # pictures stand side by side
            move = replace(move, acts=(Act.LEFT, Act.RIGHT, *move.acts))
        if self.item.adjust:
            return [move, Action(tr("Change"), (Act.LEFT, Act.RIGHT, *chooses), handle=handle)]
        return [move, Action(tr("Choose"), chooses, handle=handle)]

    def act(self, gesture: Gesture) -> Mode | None:
        """Move the highlight, or choose its item. A gesture that means nothing to a list does nothing."""
        items = self.items()
        row = self.row = self.row % len(items)
        match gesture.act:
            case Act.MOVE | Act.DOWN | Act.UP:
                self.row, self.anchor = (row + (-1 if gesture.act is Act.UP else 1)) % len(items), None
            case Act.LEFT | Act.RIGHT if items[row].picture:
                self.row = _beside(items, row, -1 if gesture.act is Act.LEFT else 1)
            case Act.SCROLL:
                self.row, self.anchor = min(max(row + gesture.row, 0), len(items) - 1), None
            case Act.POINT if gesture.row < len(items):
                self.row, self.anchor = gesture.row, row if self.anchor is None else self.anchor
                return None
            case Act.LEFT | Act.RIGHT if adjust := items[row].adjust:
                self._cues.append(Cue("choose", gesture.seat))
                adjust(1 if gesture.act is Act.RIGHT else -1)
                return None
            case Act.CHOOSE | Act.ENTER | Act.START:
                self._cues.append(Cue("choose", gesture.seat))
                return items[row].choose()
        if self.row != row:
            self._cues.append(Cue("move", gesture.seat))
        return None


class MenuMode(GestureMode):
    """A menu, in which flip moves, slap chooses, and start or Escape goes `back`.

    `hold` is the words and the mode for a long hold of start.
    `owner` gives the one seat that may work it. With none, whoever touched it last has it until they leave it alone.
    The keyboard and the mouse always may.
    """

    def __init__(
        self,
        controls: Controls,
        title: str,
        items: Callable[[], Sequence[Item]],
        back: Next,
        *,
        back_words: str = "",
        owner: Callable[[], int] = lambda: 0,
        hold: tuple[str, Next] | None = None,
        settle_ns: int = SETTLE_NS,
        repeat: bool = False,
    ) -> None:
        super().__init__(controls, settle_ns, repeat)
        self.title, self.cursor = title, Cursor(items, self.cues)
        self.back, self._back_words, self._owner, self._hold = back, back_words or tr("Back"), owner, hold
        self._last_ns = self.opened_ns - KEEP_CONTROL_NS

    @property
    def facing(self) -> int:
        """The seat that is working it."""
        return self._owner() or self.worked_by or self.controls.people.host or 1

    def actions(self) -> list[Action]:
        hold = [Action(self._hold[0], (Act.HOLD_START,), self._hold[1])] if self._hold else []
        return [*self.cursor.actions(self._work), *self.back_actions(), *hold]

    def back_actions(self) -> list[Action]:
        """What start and Escape do."""
        return [Action(self._back_words, START_OR_ESCAPE, self.back)]

    def _work(self, gesture: Gesture) -> Mode | None:
        """Pass a gesture to the cursor, unless another seat has the menu."""
        if not gesture.seat:
            self.worked_by = 1  # the keyboard is where the screen is the right way up
        elif gesture.seat != self.facing and (self._owner() or self.now_ns - self._last_ns < KEEP_CONTROL_NS):
            return None
        else:
            self.worked_by, self._last_ns = gesture.seat, self.now_ns
        return self.cursor.act(gesture)

    def menu(self) -> Menu:
        items = self.cursor.items()
        row = self.cursor.row = self.cursor.row % len(items)
        arrows = self.controls.machine.has_keyboard
        rows = tuple(
            Row(item.label, item.value, item.tone, bool(item.adjust) and arrows, item.picture, item.tile)
            for item in items
        )
        return Menu(self.title, rows, row, items[row].note, items[row].cards, self.facing, self.cursor.anchor)

    def scene(self) -> Scene:
        return self.menu()


class Question(GestureMode):
    """A page with a few answers. Start chooses too, and holding it, or Escape, takes the last: the way out."""

    def __init__(self, controls: Controls, page: Guide, answers: Sequence[Item]) -> None:
        super().__init__(controls, settle_ns=0)
        self._page, self._answers, self._cursor = page, answers, Cursor(lambda: answers, self.cues)

    def actions(self) -> list[Action]:
        way_out = self._answers[-1]
        return [*self._cursor.actions(start=True), Action(way_out.label, (Act.BACK, Act.HOLD_START), way_out.choose)]

    def steer(self, gesture: Gesture) -> Mode | None:
        sideways = {Act.LEFT: Act.UP, Act.RIGHT: Act.DOWN}  # the answers may lie in a row
        return super().steer(gesture._replace(act=sideways.get(gesture.act, gesture.act)))

    def scene(self) -> Guide:
        return replace(self._page, choices=tuple(item.label for item in self._answers), cursor=self._cursor.row)


class Page(GestureMode):
    """Something to read. Flip turns a sheet's pages, and slap or start goes `back`. Holding start takes `confirm`."""

    def __init__(
        self,
        controls: Controls,
        page: Scene,
        back: Next,
        back_words: str = "",
        confirm: tuple[str, Next] | None = None,
    ) -> None:
        super().__init__(controls)
        self._page, self._back, self._back_words, self._confirm = page, back, back_words or tr("Back"), confirm
        self._number = 0
        self._count = max(1, -(-len(page.rows) // SHEET_ROWS)) if isinstance(page, Sheet) else 1

    def actions(self) -> list[Action]:
        actions = [Action(self._back_words, (*START_OR_ESCAPE, Act.ENTER, Act.CHOOSE), self._back)]
        if self._count > 1:
            turns = (Act.UP, Act.DOWN, Act.LEFT, Act.RIGHT, Act.MOVE, Act.SCROLL)
            actions.insert(0, Action(tr("Turn the page"), turns, handle=self._turn))
        if self._confirm:
            actions.append(Action(self._confirm[0], (Act.HOLD_START,), self._confirm[1]))
        return actions

    def steer(self, gesture: Gesture) -> Mode | None:
        if gesture.act is Act.CHOOSE and self.now_ns - self.opened_ns < SECOND:
            return None  # a second slap must not close it unread
        if gesture.act is Act.HOLD_START and not self._confirm:
            gesture = Gesture(Act.START)
        self.worked_by = gesture.seat or self.worked_by
        return super().steer(gesture)

    def _turn(self, gesture: Gesture) -> None:
        if gesture.act is Act.SCROLL:
            self._number = min(max(self._number + (1 if gesture.row > 0 else -1), 0), self._count - 1)
        else:
            self._number = (self._number + (-1 if gesture.act in (Act.UP, Act.LEFT) else 1)) % self._count

    def scene(self) -> Scene:
        page, first = self._page, self._number * SHEET_ROWS
        if self.worked_by and isinstance(page, Sheet | Notice):
            page = replace(page, facing=self.worked_by)
        if self._count == 1 or not isinstance(page, Sheet):
            return page
        rows, marked = page.rows[first : first + SHEET_ROWS], tuple(row - first for row in page.marked if row >= first)
        return replace(
            page, rows=rows, marked=marked, page=tr("{number} of {total}", number=self._number + 1, total=self._count)
        )


def confirm(controls: Controls, question: str, yes: str, go: Next, back: Next) -> Mode:
    """A menu that asks before something drastic, with the highlight on "No"."""
    items = [Item(tr("No"), back), Item(yes, go, tone="bad")]
    return MenuMode(controls, question, lambda: items, back)


def quit_items(controls: Controls, back: Next) -> list[Item]:
    """The Quit row. A laptop quits at once, and a box asks first. An installed box has none, and is shut down."""
    if under_service():
        return []
    if controls.machine.has_owner:
        return [Item(tr("Quit"), Exit)]
    return [Item(tr("Quit"), lambda: confirm(controls, tr("Quit Ratscrew?"), tr("Yes, quit"), Exit, back))]

"""The service menu's list of people, where one can be renamed or forgotten."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import GestureMode
from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.menus import Item, MenuMode, Page
from ratscrew.box.mode import Action, Keyboard, Mode, Next
from ratscrew.box.names.name_index import NameGroup, index_of
from ratscrew.box.names.picker import END, NamePicker, typing_actions
from ratscrew.box.notices import Notices
from ratscrew.language import tr, translatable
from ratscrew.match.player import LONGEST_NAME, guest
from ratscrew.records.records import Records
from ratscrew_display.scene import Notice

_FORGET = translatable(
    "Their wins, times, ladder and head start are deleted, and their name is taken out of past matches."
)


class PeopleMenu:
    def __init__(self, controls: Controls, records: Records, notices: Notices, back: Next) -> None:
        self._controls, self._records, self._notices, self._back = controls, records, notices, back

    def open(self) -> Mode:
        self._records.roster.refresh()
        return self._list(self._records.roster.current.names(), self._back)

    def _list(self, names: Sequence[str], back: Next) -> Mode:
        again = partial(self._list, names, back)
        items = [
            Item(each.label, partial(self._list, each.names, again), str(len(each.names)), tr("Names that begin so"))
            if isinstance(each, NameGroup)
            else Item(each, partial(self._person, each, again))
            for each in index_of(names)
        ]
        items.append(Item(tr("Back"), back, note="" if names else tr("Nobody has taken a name yet")))
        return MenuMode(self._controls, tr("People"), lambda: items, back, repeat=True)

    def _person(self, name: str, back: Next) -> Mode:
        if why_not := self._records.why_not_change(name):
            return Page(self._controls, Notice(tr("Not just now"), (why_not,), "warn"), back)
        again = partial(self._person, name, back)
        warning = Notice(
            tr("Forget {name}?", name=name), (tr(_FORGET), tr("Hold start for three seconds to go ahead.")), "warn"
        )
        forget = partial(Page, self._controls, warning, again, tr("Cancel"), (tr("Yes"), partial(self._forget, name)))
        rename = partial(
            SpellName,
            self._controls,
            tr("Choose a new name for {name}.", name=name),
            partial(self._rename, name),
            again,
        )
        items = [
            Item(tr("Rename"), rename, note=tr("Their wins, times and matches go with them")),
            Item(tr("Forget"), forget, note=tr("Delete all that is theirs"), tone="bad"),
            Item(tr("Back"), back),
        ]
        return MenuMode(self._controls, name, lambda: items, back)

    def _rename(self, old: str, typed: str) -> Mode | None:
        self._records.roster.refresh()
        new, why_not = self._records.name_for(old, typed)
        if why_not:
            self._notices.add(why_not)
            return None
        self._records.rename(old, new)
        self._controls.people.recast(old, lambda player: replace(player, name=new))
        self._notices.add(tr("{old} is now {new}.", old=old, new=new))
        return self.open()

    def _forget(self, name: str) -> Mode:
        self._records.forget(name)
        self._controls.people.recast(name, lambda player: guest(player.seat))
        self._notices.add(tr("{name} has been forgotten.", name=name))
        return self.open()


class SpellName(GestureMode):
    """A name is typed, or spelt a letter at a time. `take` gives the next mode, or None if it refuses the name."""

    def __init__(self, controls: Controls, title: str, take: Callable[[str], Mode | None], back: Next) -> None:
        super().__init__(controls, repeat=True)
        self._title, self._take, self._back = title, take, back
        self._picker = NamePicker.for_spelling(LONGEST_NAME)

    def keyboard(self) -> Keyboard:
        return Keyboard.TEXT if self.controls.at_keyboard else Keyboard.MENU

    def actions(self) -> list[Action]:
        by_buttons = [
            Action(tr("Next letter"), (Act.MOVE,), handle=self._spell),
            Action(tr("Take it"), (Act.CHOOSE,), handle=self._spell),
            Action(tr("Cancel"), (Act.START,), self._back),
        ]
        if self.controls.at_keyboard:
            return [*typing_actions(self._spell, others=False), *by_buttons]
        return [*by_buttons, Action("", (Act.UP, Act.DOWN, Act.ENTER, Act.BACK), handle=self._spell)]

    def _spell(self, gesture: Gesture) -> Mode | None:
        picker, self.worked_by = self._picker, gesture.seat or self.worked_by
        if gesture.act is Act.BACK:
            return self._back()
        if not picker.act(gesture, self.now_ns):
            return None
        if not isinstance(name := picker.shown, str):
            return self._back()
        self._picker = NamePicker.for_spelling(LONGEST_NAME)
        return self._take(name if picker.typed else name.capitalize())

    def scene(self) -> Notice:
        picker = self._picker
        so_far = picker.typed + END if picker.typed else (picker.letters or END).capitalize()
        how = tr("Type the name.") if self.controls.at_keyboard else tr("After its last letter, take the _ to finish.")
        return Notice(so_far, (self._title, how), facing=self.worked_by or 1)

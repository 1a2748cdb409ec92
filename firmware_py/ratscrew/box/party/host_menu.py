"""The host's menu for a party night, before it begins and between its games. Anyone may work it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import Act
from ratscrew.box.menus import Item, MenuMode, Page, value_item
from ratscrew.box.mode import Action, Mode, Next
from ratscrew.box.notices import Notices
from ratscrew.box.party import rota, wording
from ratscrew.box.party.night_state import FEWEST_GUESTS, MOST_GAMES_EACH, Night, Preset
from ratscrew.formats.rules_file import preset_summary
from ratscrew.language import tr
from ratscrew.words import counted
from ratscrew_display.scene import Notice

MINUTES = (1, 2, 3, 5)


@dataclass(frozen=True)
class HostExits:
    """The ways out of the host's menu."""

    go_on: Next
    menu: Next
    sign_up: Next
    lobby: Next
    end: Next


class HostMenu(MenuMode):
    def __init__(
        self,
        controls: Controls,
        notices: Notices,
        night: Callable[[], Night],
        change: Callable[[Night], None],
        most_seats: int,
        exits: HostExits,
    ) -> None:
        self._notices, self._night, self._change, self._most_seats = notices, night, change, most_seats
        self._exits, self._go_words = exits, "Carry on" if night().begun else "Begin"
        super().__init__(controls, "Party night", self._items, self._go_on, back_words=self._go_words, repeat=True)

    def back_actions(self) -> list[Action]:
        if self._night().begun:
            return super().back_actions()
        return [Action(self._go_words, (Act.START,), self._go_on), Action(tr("Lobby"), (Act.BACK,), self._exits.lobby)]

    def _ready(self) -> bool:
        return self._night().begun or len(self._night().here) >= FEWEST_GUESTS

    def _go_on(self) -> Mode:
        if self._ready():
            return self._exits.go_on()
        self._notices.add(f"A party night takes {FEWEST_GUESTS} guests or more.")
        return self._exits.lobby()

    def _items(self) -> list[Item]:
        night, exits = self._night(), self._exits
        plan = f"{counted(len(night.here), 'guest')}: {wording.games_to_come(night)}, {wording.time_left(night)}"
        plan = plan if self._ready() else f"{counted(len(night.here), 'guest')} so far"
        leave = partial(self._ask, "Who is leaving?", night.here, self._leave)
        games = {count: str(count) for count in range(rota.fewest_games_each(night), MOST_GAMES_EACH + 1)}
        presets = {name: name.title() for name in get_args(Preset)}
        seats = {count: str(count) for count in range(2, max(self._most_seats, night.seats) + 1)}
        return [
            *[Item(self._go_words, self._go_on, wording.time_left(night).capitalize(), plan, tone="good")]
            * self._ready(),
            Item(
                "Someone has arrived" if night.begun else "Add guests",
                exits.sign_up,
                note="They make up what games they can" if night.begun else f"It takes {FEWEST_GUESTS} or more",
            ),
            *([self._skip_item()] if night.begun else []),
            *[Item("Someone is leaving", leave, note="Their points stay, and they can come back")] * bool(night.here),
            self._plan_item("Games each", "games_each", games, plan),
            self._plan_item("A game lasts", "minutes", {each: counted(each, "minute") for each in MINUTES}, plan),
            self._plan_item("Rules", "rules", presets, preset_summary(night.rules)),
            self._plan_item(
                tr("Twists"), "twists", {True: tr("On"), False: tr("Off")}, tr("Each round changes one rule")
            ),
            self._plan_item("Seats", "seats", seats, plan),
            Item("Go to the lobby", exits.lobby, note="The night waits until you come back"),
            Item("Call the night off", self._call_off, note="Forget the guests and their points", tone="bad"),
        ]

    def _skip_item(self) -> Item:
        """A game can be played later, and the final cannot. The row says which this is."""
        night = self._night()
        called = [place.name for place in night.called]
        if night.stage == "game":
            ask = partial(self._ask, "Who skips this game?", called, self._skip)
            return Item("Someone skips this game", ask, note="They play it later instead, before the final")
        ask = partial(self._ask, "Who gives up the final?", called, self._skip)
        return Item("Someone gives up the final", ask, note="They cannot win tonight. The next in line moves up.")

    def _plan_item(self, label: str, key: str, choices: Mapping[Any, str], note: str) -> Item:
        night = self._night()
        return value_item(
            label, choices, getattr(night, key), lambda new: self._change(rota.replan(night, **{key: new})), note
        )

    def _ask(self, question: str, names: Sequence[str], then: Callable[[str], Mode]) -> Mode:
        items = [Item("Nobody", self.again), *(Item(name, partial(then, name)) for name in sorted(names))]
        return MenuMode(self.controls, question, lambda: items, self.again, repeat=True)

    def _skip(self, name: str) -> Mode:
        self._change(rota.skip(self._night(), name))
        if name not in self._night().skipping:
            self._notices.add(f"Nobody can play instead, so the table waits for {name}.")
        return self._exits.go_on()

    def _leave(self, name: str) -> Mode:
        self._change(rota.leave(self._night(), name))
        self._notices.add(f"{name} has left{'' if self._night().over else ', and can sign up again'}.")
        return self._exits.go_on() if self._night().begun else self._exits.menu()

    def _call_off(self) -> Mode:
        if not self._night().begun:
            return self._exits.end()
        lines = ("Tonight's points will be lost.", "To reach the final sooner, go back and lower “Games each”.")
        page = Notice("Call the night off?", lines, "bad", self.facing)
        return Page(self.controls, page, self.again, confirm=("Call it off", self._exits.end))

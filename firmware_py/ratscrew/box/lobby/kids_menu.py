"""The lobby's games for children. They leave the saved settings as they are."""

from collections.abc import Callable
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.match_planner import MatchPlanner, with_cpus
from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.menus import BUTTON_HINTS, Item, MenuMode
from ratscrew.box.mode import Mode, Next
from ratscrew.formats.rules_file import load_rules
from ratscrew.match.player import AUTO
from ratscrew.match.setup import MatchSetup
from ratscrew_display.scene import Hint

PLAYMATE = "gentle:reflex"  # for a child who is alone


class KidsMenu(MenuMode):
    """Every row but the last is a game, so start deals it, as start does in the lobby."""

    def act(self, gesture: Gesture) -> Mode | None:
        return self.cursor.act(gesture) if gesture.act is Act.START else super().act(gesture)

    def legend(self) -> tuple[Hint, ...]:
        return super().legend() if self.at_keyboard else (*BUTTON_HINTS, Hint("START", self._highlighted()))

    def _highlighted(self) -> str:
        return self.cursor.items()[self.cursor.row].label


def kids_row(controls: Controls, planner: MatchPlanner, play: Callable[[MatchSetup], Mode], back: Next) -> Item:
    people = controls.people

    def begin(rules: str, even: bool) -> Mode:
        """An auto head start stays at nothing for the quick, so nobody need say who the children are."""
        players = [
            player.with_head_start(AUTO) if even and not player.auto_head_start else player
            for player in people.values()
        ]
        return play(planner.deal(load_rules(rules), with_cpus(players, [PLAYMATE] * (len(players) < 2))))

    items = [
        Item("Even match", partial(begin, "kids", True), note="Slower hands get a head start, so that anyone can win"),
        Item("Snap", partial(begin, "snap", True), note="An even match with nothing to read: slap two of a kind"),
        Item("Gentle rules only", partial(begin, "kids", False), note="Nobody gets a new head start"),
        Item("Back", back),
    ]
    menu = partial(KidsMenu, controls, "Kids", lambda: items, back, owner=lambda: people.host)
    return Item("Kids", menu, note="Slower and gentler, and a child can beat a grown-up")

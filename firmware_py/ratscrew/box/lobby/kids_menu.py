"""The lobby's games for children. They leave the saved settings as they are."""

from collections.abc import Callable
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.match_planner import MatchPlanner, with_cpus
from ratscrew.box.menu_gestures import Act
from ratscrew.box.menus import Item, MenuMode
from ratscrew.box.mode import Action, Mode, Next
from ratscrew.formats.rules_file import load_rules
from ratscrew.language import tr
from ratscrew.match.player import AUTO
from ratscrew.match.setup import MatchSetup

PLAYMATE = "gentle:reflex"  # for a child who is alone


class KidsMenu(MenuMode):
    """Every row but the last is a game, so start deals it, as start does in the lobby."""

    def back_actions(self) -> list[Action]:
        deal = Action(self.cursor.item.label, (Act.START,), handle=self.cursor.act)
        return [deal, Action(tr("Back"), (Act.BACK,), self.back)]


def kids_row(controls: Controls, planner: MatchPlanner, play: Callable[[MatchSetup], Mode], back: Next) -> Item:
    people = controls.people

    def begin(rules: str) -> Mode:
        """An auto head start stays at nothing for the quick, so nobody need say who the children are."""
        players = [player if player.auto_head_start else player.with_head_start(AUTO) for player in people.values()]
        return play(planner.deal(load_rules(rules), with_cpus(players, [PLAYMATE] * (len(players) < 2))))

    items = [
        Item(
            tr("Snap"),
            partial(begin, "snap"),
            tr("Picture cards"),
            tr("Slap when two pictures are the same. There is nothing to read."),
            picture="snap",
            tile=True,
        ),
        Item(
            tr("Even match"),
            partial(begin, "kids"),
            tr("Real cards"),
            tr("The real game, but slower. Small hands get help, so anyone can win."),
            picture="even match",
            tile=True,
        ),
        Item(tr("Back"), back, picture="back"),
    ]
    menu = partial(KidsMenu, controls, tr("Kids"), lambda: items, back, owner=lambda: people.host)
    note = tr("Games in which a child can beat a grown-up")
    return Item(tr("Kids"), menu, tr("Snap and more"), note, picture="kids", tile=True)

"""Practice: its menu, the ladder, and how their games lead back to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from ratscrew.box.controls import Controls
from ratscrew.box.match_planner import MatchPlanner
from ratscrew.box.menus import Item, MenuMode, value_item
from ratscrew.box.mode import Mode, Next
from ratscrew.box.names.known_names import KnownNames
from ratscrew.box.names.picker import MOST_OFFERED
from ratscrew.box.practice.drill_mode import DrillMode
from ratscrew.box.practice.drill_result import DrillResultMode
from ratscrew.box.practice.ladder_mode import LadderGame, LadderMode
from ratscrew.language import tr, tr_plural
from ratscrew.match.player import Player
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.practice.drill_piles import drill_piles, drill_rules
from ratscrew.practice.opponents import OPPONENTS
from ratscrew.practice.own_best import own_bests, short_date, trend
from ratscrew.practice.progress import Progress
from ratscrew.records.model import ReactionHistory
from ratscrew.records.records import Records
from ratscrew_display.scene import ChartWeek, PracticeMenu, Tone

CHART_WEEKS = 8


def history_of(player: Player, records: Records | None) -> ReactionHistory:
    return records.reaction_history(player.name) if records and player.named and not player.cpu else ReactionHistory()


def _why(state: MatchState, player: Player, cpu: Player) -> str:
    """Why a ladder game ended: someone ran out of cards, or else the score in piles."""
    piles, winner = state.game.piles_won, state.game.winner
    if winner and piles[winner] < state.rules.piles:
        return tr("{name} ran out of cards", name=cpu.name) if winner == player.seat else tr("You ran out of cards")
    return tr_plural(
        "You took {count} pile, {name} {theirs}",
        "You took {count} piles, {name} {theirs}",
        piles[player.seat],
        name=cpu.name,
        theirs=piles[cpu.seat],
    )


@dataclass(frozen=True)
class PracticeExits:
    play: Callable[[MatchSetup, bool, Next], Mode]  # the match, whether its rules are known, and where giving up leads
    lobby: Next


class Practice:
    """Leads between the practice screens, for one person at a time. At first that is the host."""

    def __init__(
        self,
        controls: Controls,
        planner: MatchPlanner,
        names: KnownNames,
        progress: Progress,
        records: Records | None,
        exits: PracticeExits,
    ) -> None:
        self._controls, self._people, self._planner = controls, controls.people, planner
        self._names, self._progress, self._records, self._exits = names, progress, records, exits
        self._seat = 0
        self._table: list[Player] = []  # everyone, while one of them is on the ladder
        self._bests_ms: dict[str, int | None] = {}  # by name, as the latest match began

    def match_begins(self, state: MatchState) -> None:
        """Note each player's best time as any match begins, since the records will count it soon after its end."""
        self._bests_ms = {each.name: history_of(each, self._records).best_ms for each in state.players.values()}

    def own_best_lines(self, state: MatchState) -> dict[int, tuple[str, Tone]]:
        """A line for each seat on how it did against its own best, in the match that began last."""
        bests = own_bests(state, self._bests_ms)
        return {seat: (best.words, "good" if best.beaten else "plain") for seat, best in bests.items()}

    def row(self, _back: Next) -> Item:
        """The lobby's button for practice."""
        note = tr("Drill for a minute, and see your times fall")
        return Item(tr("Practice"), self._open, note=note, picture="stopwatch")

    def ladder_row(self, back: Next) -> Item:
        """The lobby's tile for the ladder, which shows the host's next opponent."""
        host = self._people[self._people.host]
        beaten = self._progress.beaten(host)
        rival = OPPONENTS[min(beaten, len(OPPONENTS) - 1)]
        value = tr("Beat {name}", name=rival.name) if beaten < len(OPPONENTS) else tr("All beaten")
        note = tr("Play alone against eight rats, each quicker than the last")
        return Item(tr("The ladder"), partial(self._who_climbs, back), value, note, picture=rival.face, tile=True)

    def _who_climbs(self, back: Next) -> Mode:
        if len(self._people) == 1:
            return self.ladder(self._people.host)
        items = [
            Item(
                player.name,
                partial(self.ladder, seat),
                tr("{number} of {total}", number=self._progress.beaten(player), total=len(OPPONENTS)),
                tr("Everyone has a ladder of their own"),
            )
            for seat, player in self._people.items()
        ]
        return MenuMode(self._controls, tr("Who climbs?"), lambda: [*items, Item(tr("Back"), back)], back)

    def ladder(self, seat: int) -> Mode:
        """The ladder of the person at this seat."""
        self._seat = seat
        return self._ladder()

    def _open(self) -> Mode:
        self._seat = self._people.host
        return self._menu()

    @property
    def _player(self) -> Player:
        return self._people[self._seat]

    def _menu(self, row: int = 0) -> Mode:
        if self._seat not in self._people:
            return self._exits.lobby()
        menu = _PracticeMenuMode(self._controls, self._items, self._exits.lobby, self._charted)
        menu.cursor.row = row
        return menu

    def _charted(self) -> tuple[Player, ReactionHistory]:
        player = self._player
        return player, history_of(player, self._records)

    def _items(self) -> list[Item]:
        player, people = self._player, list(self._people.values())
        best_ms = self._progress.best_drill_ms(player, drill_rules(self._planner.rules()))
        items = [
            Item(
                tr("Drill"),
                partial(self._drill, [player], 0),
                tr("Best {ms} ms", ms=best_ms) if best_ms else "",
                tr("One minute of patterns, with every slap timed"),
            ),
        ]
        if len(people) > 1:
            names = {each.seat: each.name for each in people}
            items += [
                Item(
                    tr("Table drill"),
                    partial(self._drill, people, 1),
                    note=tr("Everyone slaps every pattern, and is timed"),
                ),
                value_item(tr("Player"), names, self._seat, self._choose, tr("Whose drill and chart these are")),
            ]
        if not player.has_own_name:
            note = (
                tr("Your progress goes with a new name")
                if player.named
                else tr("With a name, your progress and times are kept")
            )
            items.append(Item(tr("Take a name"), partial(self._offer_names, self._menu), note=note))
        return [*items, Item(tr("Back"), self._exits.lobby)]

    def _offer_names(self, back: Next) -> Mode:
        def take(name: str) -> Mode:
            self._names.give(self._seat, name)
            return back()

        self._names.refresh()
        seated = [player.name for player in self._people.values()]
        new, note = self._names.new_name(seated), tr("To spell a name or find another, go back to the lobby")
        known = [name for name in self._names.known(self._seat) if name not in seated][:MOST_OFFERED]
        items = [Item(name, partial(take, name), tr("New") if name == new else "", note) for name in (new, *known)]
        return MenuMode(self._controls, tr("Take a name"), lambda: items, back)

    def _choose(self, seat: int) -> None:
        self._seat = seat

    def _drill(self, players: Sequence[Player], row: int) -> Mode:
        rules, back = drill_rules(self._planner.rules()), partial(self._menu, row)

        def finished(drill: DrillMode) -> Mode:
            bests_ms = {player.seat: self._progress.best_drill_ms(player, rules) for player in players}
            for player in players:
                score = drill.scores[player.seat]
                if score.record_ms:
                    self._progress.drilled(player, rules, score.record_ms)
                if self._records and player.named and score.total.times_ms and not score.wild:
                    self._records.add_reactions(player.name, score.total.times_ms)
            return DrillResultMode(drill, bests_ms, partial(self._drill, players, row), back)

        piles = drill_piles(rules, Random(self._planner.deal(rules, players).seed))
        return DrillMode(self._controls, rules, players, piles, finished, back).count_down()

    def _ladder(self, last: LadderGame | None = None) -> Mode:
        beaten = self._progress.beaten(self._player)
        weeks, play = history_of(self._player, self._records).weeks, partial(self._climb, bool(last))
        typical_ms = weeks[-1].typical_ms if weeks else None
        more = []
        if beaten and not self._player.named:  # without a name, the climb is forgotten when they leave
            more.append(Item(tr("Take a name"), partial(self._offer_names, self._ladder), picture="name"))
        return LadderMode(self._controls, self._seat, beaten, typical_ms, play, self._exits.lobby, more, last)

    def _climb(self, known: bool, rung: int) -> Mode:
        """Begin a game against the opponent on this rung. There are no head starts on the ladder."""
        opponent, self._table = OPPONENTS[rung], list(self._people.values())
        cpu = Player(2 if self._seat == 1 else 1, opponent.name, opponent.cpu)
        setup = self._planner.deal(opponent.rules, [self._player.with_head_start(0), cpu])
        return self._exits.play(setup, known, self._given_up)

    def _given_up(self) -> Mode:
        gone = self._seat not in self._people
        self._seat_the_table([player for player in self._table if not (gone and player.seat == self._seat)])
        return self._exits.lobby() if gone else self._ladder()

    def climbed(self, state: MatchState, rung: int) -> Mode:
        """The end of a ladder game, which may have been resumed after a power cut."""
        player, cpu = sorted(state.players.values(), key=lambda each: bool(each.cpu))
        self._seat = player.seat
        same_table = player in (each.with_head_start(0) for each in self._table)
        self._seat_the_table(self._table if same_table else [player])
        if won := state.game.winner == player.seat:
            self._progress.beat(player, rung)
        words = [_why(state, player, cpu), *(line for line, _ in self.own_best_lines(state).values())]
        return self._ladder(LadderGame(rung, won, " · ".join(words)))

    def _seat_the_table(self, table: Sequence[Player]) -> None:
        self._people.seat_afresh(table)
        self._table = []


class _PracticeMenuMode(MenuMode):
    def __init__(
        self,
        controls: Controls,
        items: Callable[[], Sequence[Item]],
        back: Next,
        charted: Callable[[], tuple[Player, ReactionHistory]],
    ) -> None:
        super().__init__(controls, tr("Practice"), items, back)
        self._charted = charted

    def scene(self) -> PracticeMenu:
        player, history = self._charted()
        weeks = history.weeks[-CHART_WEEKS:]
        if weeks:
            caption = trend(weeks) or tr("Come back next week to see the line move")
        elif player.named:
            caption = tr("Play a game or a drill, and {name}'s times are charted here, week by week.", name=player.name)
        else:
            caption = tr("Take a name, and your times are charted here, week by week.")
        chart = tuple(ChartWeek(short_date(week.monday), week.typical_ms, week.best_ms) for week in weeks)
        return PracticeMenu(self.menu(), player.name, chart, caption)

"""The state of a match, built up from its events. The screen, replays, awards and scores all read this."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ratscrew.clock import MS
from ratscrew.engine.events import Cost, Penalty, Take
from ratscrew.engine.game import GameEngine
from ratscrew.match.events import Joined, MatchEvent, Restarted
from ratscrew.match.player import Player, guest
from ratscrew.match.race_result import RaceResult, Slap
from ratscrew.match.series import Series
from ratscrew.match.setup import MatchSetup
from ratscrew.referee.facts import (
    Barred,
    HeadStartSet,
    Hidden,
    Laid,
    Left,
    Over,
    Penalised,
    Reason,
    Resumed,
    Ruling,
    Taken,
    Verdict,
)
from ratscrew.referee.game_clock import GameClock
from ratscrew.referee.race import head_start_used_ns


class MatchState:
    """Give it each event with `apply`. It needs no referee and no luck, so a record gives what live play gave.

    `game` has the cards, turn, strikes and winner; only this class moves it. `head_starts_ns` is for a script, whose
    head starts are finer than a player's.
    """

    def __init__(self, setup: MatchSetup, head_starts_ns: Mapping[int, int] | None = None) -> None:
        self.setup, self.rules = setup, setup.rules
        self.game = GameEngine(setup.rules, setup.position)
        self.players = {player.seat: player for player in setup.players}
        self.head_starts_ns = {p.seat: p.head_start_ms * MS for p in setup.players} | dict(head_starts_ns or {})
        self.pars_ns: dict[int, int] = {}  # for the seats whose head start has one
        self.series = Series(setup.best_of, dict(enumerate(setup.wins, 1)))
        self.slaps: list[Slap] = []  # every one that got a ruling
        self.races: list[RaceResult] = []
        self.race: RaceResult | None = None  # for the pile just taken, until the next card
        self.hidden: Hidden | None = None
        self.hand_sizes = {seat: [len(hand)] for seat, hand in self.game.hands.items()}  # at the deal, and each pile
        self._clock = GameClock(setup.rules)
        self._played_between_piles_ns = 0

    @classmethod
    def after(cls, setup: MatchSetup, events: Iterable[object]) -> "MatchState":
        """Anything among `events` that is no event, such as a record's presses, is passed over."""
        state = cls(setup)
        for event in events:
            if isinstance(event, MatchEvent):
                state.apply(event)
        return state

    def name(self, seat: int) -> str:
        return (self.players.get(seat) or guest(seat)).name

    def sits_out(self, seat: int) -> bool:
        """Whether a false slap keeps the seat from slapping the top card, or on an empty table the next one."""
        if not self.game.pile:
            return self.game.cards_to_sit_out(seat) > 0
        return not self.game.may_slap(seat, len(self.game.pile))

    def played_ns(self, at_ns: int) -> int:
        """How much of a short game's time has been played."""
        return max(self._played_between_piles_ns, self._clock.played_ns(at_ns))

    @property
    def regulars(self) -> list[Player]:
        """Who plays the next game, each with the head start that they have now.

        Someone who only slapped at an empty seat, and took nothing, may be an elbow and is left out.
        """
        return [
            replace(player, head_start_ms=self.head_starts_ns[seat] // MS)
            for seat, player in self.players.items()
            if player in self.setup.players or self.game.piles_won[seat]
        ]

    def apply(self, event: MatchEvent) -> None:
        game = self.game
        self._clock.hear(event)
        match event:
            case Laid():
                game.turn, self.race = event.seat, None
                game.lay()
            case Ruling():
                self._add_slap(event)
            case Penalised():
                self._pay(event.penalty, event.out_of_turn)
            case Taken():
                self._take(event.take)
            case Hidden():
                self.hidden = event
            case Barred():
                game.bar(event.seat, event.cards)
            case HeadStartSet():
                self.head_starts_ns[event.seat], self.pars_ns[event.seat] = event.head_start_ns, event.par_ns
            case Resumed():
                self.hidden = None
            case Restarted():
                self.hidden, self.race = None, None
                self._clock = GameClock(self.rules, self._played_between_piles_ns, event.at_ns)
            case Joined():
                self._seat(event.player)
            case Left():
                self._leave(event.seat)
            case Over():
                game.ending, game.winner, game.turn = event.ending, event.winner, 0
                self.series = self.series.won_by(event.winner) if event.winner else self.series
        if isinstance(event, Taken | Left) and not game.pile:
            self._played_between_piles_ns = self.played_ns(event.at_ns)

    def _seat(self, player: Player) -> None:
        self.players[player.seat] = player
        self.head_starts_ns[player.seat] = player.head_start_ms * MS

    def _leave(self, seat: int) -> None:
        self.game.leave(seat, tuple(self.players))
        self.players.pop(seat, None)
        self.head_starts_ns.pop(seat, None)
        self.pars_ns.pop(seat, None)
        self.series, self.hand_sizes[seat] = self.series.without(seat), [0]

    def _add_slap(self, ruling: Ruling) -> None:
        if ruling.seat not in self.players:
            self._seat(guest(ruling.seat))
        head_start_ns, par_ns = self.head_starts_ns[ruling.seat], self.pars_ns.get(ruling.seat, 0)
        slap = Slap(ruling, self.players[ruling.seat], head_start_used_ns(head_start_ns, par_ns, ruling.reaction_ns))
        self.slaps.append(slap)
        if ruling.verdict is Verdict.WON:
            self.race = RaceResult(slap)
            self.races.append(self.race)
        elif self.race and ruling.reason in (Reason.BEATEN, Reason.SCRAMBLE):
            self.race.add(slap)

    def _pay(self, penalty: Penalty, out_of_turn: bool) -> None:
        if not out_of_turn:
            self.game.sit_out(penalty.seat, len(self.slaps[-1].ruling.cards))
        if penalty.cost is Cost.STRIKE:
            self.game.strikes[penalty.seat] += 1
        elif penalty.cards:
            self.game.pay(penalty.seat, len(penalty.cards), penalty.to_seat)

    def _take(self, take: Take) -> None:
        game = self.game
        game.take(take.seat, take.claim, dict(take.shares))
        game.ending, game.winner, game.turn = None, 0, take.seat  # only the referee ends a game
        if self.race:
            self.race.shares = dict(take.shares)
        for seat, hand in game.hands.items():
            self.hand_sizes[seat].append(len(hand))

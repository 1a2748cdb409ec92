"""A match's state as a scene, lamps and sounds. Live play and replays both go through it."""

from collections.abc import Callable, Set
from dataclasses import replace
from typing import TypeVar

from ratscrew.box.controls import Controls
from ratscrew.box.play import calls, sounds
from ratscrew.box.play.picture_cards import as_pictures
from ratscrew.clock import MS
from ratscrew.engine.events import Cost
from ratscrew.language import tr
from ratscrew.match.announcements import LAST_SECONDS, Announcement, Announcer, Kind
from ratscrew.match.events import MatchEvent
from ratscrew.match.race_result import RaceResult
from ratscrew.match.rules_wording import pattern_reminder
from ratscrew.match.state import MatchState
from ratscrew.match.wording import reaction
from ratscrew.referee.facts import Shown
from ratscrew_display.scene import Burn, Call, Challenge, Clock, Cue, Lay, Mood, PhotoFinish, Play, Seat, Sweep, Veil

CALL_NS = 1200 * MS  # a call about a pile still in play stays at least this long
BLINK_NS = 250 * MS  # two flashes a second
PENALTY_LAMP_NS = 6 * BLINK_NS
TIMES_NS = 2500 * MS  # and each seat's time in a race this long
HESITATION_NS = 2500 * MS  # a person who takes this long over a flip is given the hints

_Timed = TypeVar("_Timed", Call, Lay, Sweep, Burn)


def veiled(scene: Play, veil: Veil) -> Play:
    """The same table with its cards out of sight."""
    return replace(scene, veil=veil, pile=(), first_card=scene.first_card and "", call=None, burn=None)


def clock(left_s: int, whole_s: float) -> Clock:
    """The time left in a game or a drill, as the screen shows it."""
    label = f"{left_s // 60}:{left_s % 60:02}" if left_s else tr("LAST PILE")
    return Clock(min(left_s / whole_s, 1), label, left_s if left_s <= LAST_SECONDS else None)


class TableView:
    """Shows a match. Give it each event with `hear`, which moves `state` on, and the time with `advance`.

    Each announcement goes to the scene, to `cues`, and then to any `listeners`.
    Times are the events' own. `screen_offset_ns` turns them into the screen's, where a record is being replayed.
    """

    def __init__(self, controls: Controls, state: MatchState, now_ns: int, drill: bool = False) -> None:
        self.state, self._controls, self._announcer = state, controls, Announcer(state, drill)
        self.listeners: list[Callable[[Announcement], None]] = []
        self.cues: list[Cue] = []
        self.screen_offset_ns = 0
        self._reminder = tr("Slap on: {patterns}", patterns=pattern_reminder(state.rules))
        self._drill = drill
        self._places = controls.places(state.players)
        self._clear()
        self._moved_ns, self._heard = now_ns, False
        self.lit, self._left_s, self._hints = self._lamps(now_ns), self._announcer.seconds_left(now_ns), True
        self._announcer.watch_clock(now_ns)

    def _clear(self) -> None:
        self._call: Call | None = None
        self._sweep: Sweep | None = None
        self._burn: Burn | None = None
        self._lay: Lay | None = None
        self._moods: dict[int, Mood] = {}
        self._penalised_ns: dict[int, int] = {}
        self._barred_for: dict[int, int] = {}
        self._timed: RaceResult | None = None

    @property
    def photo_finish(self) -> PhotoFinish | None:
        """The photo finish of the latest race, if there has been one."""
        return calls.photo_finish(self.state.races[-1]) if self.state.races else None

    def hear(self, event: MatchEvent) -> None:
        told = self._announcer.hear(event)
        self._moved_ns = event.at_ns
        self._places = max([self._places, *self.state.players])
        self._heard |= not isinstance(event, Shown)
        if told:
            self._announce(told)

    def _announce(self, told: Announcement) -> None:
        self._show(told)
        if cue := sounds.cue(told):
            self.cues.append(cue)
        for listener in self.listeners:
            listener(told)

    def _show(self, told: Announcement) -> None:
        """Put up an announcement's call and moods, set its cards moving, and take down what it outdates."""
        call = calls.call(told)
        if told.kind in (Kind.CARD_LAID, Kind.CHALLENGE):
            if self._call and (len(self.state.game.pile) == 1 or told.at_ns - self._call.at_ns >= CALL_NS):
                self._call, self._burn, self._moods = None, None, {}
            self._lay = None if self._drill else Lay(told.seat, told.at_ns)  # a drill's cards come from no hand
            if self._timed and told.at_ns - self._timed.winner.ruling.at_ns >= TIMES_NS:
                self._timed = None
        elif told.kind in calls.PENALTIES:
            if told.cost in (Cost.BURN, Cost.GIVE):
                self._burn = Burn(told.seat, tuple(map(str, told.cards)), told.at_ns, told.other)
            self._penalised_ns[told.seat] = told.at_ns
            if told.ruling:
                self._barred_for[told.seat] = self._cards_barred(told.seat)
        elif told.shares:
            shares = tuple((share.seat, share.cards) for share in told.shares)
            self._sweep = Sweep(shares, told.at_ns, told.kind is Kind.SLAPPED_IN)
            self._burn, self._timed = None, self.state.race
            self._penalised_ns.pop(told.seat, None)
            if call and not told.ruling:  # a forfeited pile has no call, and leaves its penalty on the screen
                self._moods = {}
        elif told.kind is Kind.SLAP_FIRST:
            self._moods = {}
        elif told.kind is Kind.RESTARTED:
            self._places = self._controls.places(self.state.players)
            self._clear()
        self._call = call or self._call
        self._moods |= calls.moods(told)

    def advance(self, now_ns: int) -> bool:
        """Bring the lamps, clock and hints up to this time. Returns whether the scene has changed since last time."""
        before, heard = (self.lit, self._left_s, self._hints), self._heard
        if told := self._announcer.watch_clock(now_ns):
            self._announce(told)
        left_s = self._announcer.seconds_left(now_ns)
        self.lit, self._left_s, self._hints, self._heard = self._lamps(now_ns), left_s, self._hinting(now_ns), False
        return heard or (self.lit, self._left_s, self._hints) != before

    def _hinting(self, now_ns: int) -> bool:
        """Whether to show the hints: in the first round, and while a person hesitates. Patterns play no part."""
        mover = self.state.players.get(self._mover())
        hesitating = mover is not None and not mover.cpu and now_ns - self._moved_ns >= HESITATION_NS
        return hesitating or (self.state.game.cards_laid < len(self.state.players) and not self._sweep)

    def _mover(self) -> int:
        """Who must flip next. In a duel that is always the person."""
        game = self.state.game
        return 1 if game.rules.self_paced and not game.ending else game.turn

    def _lamps(self, now_ns: int) -> Set[int]:
        """The seat that moves next, which after a slap is its winner; a penalty blinks. Patterns play no part."""
        game = self.state.game
        if (hidden := self.state.hidden) and (game.pile or not hidden.lost):
            return frozenset()
        lit = {self._mover() or game.owed_to or game.winner} - {0}
        for seat, at_ns in self._penalised_ns.items():
            if 0 <= now_ns - at_ns < PENALTY_LAMP_NS:
                lit = lit - {seat} if (now_ns - at_ns) // BLINK_NS % 2 else lit | {seat}
        return lit

    def _clock(self) -> Clock | None:
        if self._left_s is None or self.state.game.ending:
            return None
        return clock(self._left_s, self.state.rules.minutes * 60)

    def _on_screen(self, timed: _Timed | None) -> _Timed | None:
        return timed and replace(timed, at_ns=timed.at_ns + self.screen_offset_ns)

    def seats(self) -> tuple[Seat, ...]:
        return tuple(self._seat(seat, seat in self.lit) for seat in range(1, self._places + 1))

    def scene(self) -> Play:
        hidden, scene = self.state.hidden, as_pictures(self._table(), self.state.rules)
        if hidden and not hidden.lost:
            return veiled(scene, Veil(tr("PAUSED")))
        if hidden and scene.pile:
            why = tr("Presses may have been lost. Hands up, and wait for the card.")
            return veiled(scene, Veil(tr("AGAIN"), why, "warn"))
        return scene

    def _table(self) -> Play:
        game, rules = self.state.game, self.state.rules
        challenge = None
        if game.challenger:
            card = next(card for card in reversed(game.pile) if dict(rules.chances).get(card.rank))
            payer = game.turn or (game.last_to_lay if game.last_to_lay != game.challenger else 0)
            challenge = Challenge(str(card), payer, game.chances_given, game.chances_left)
        return Play(
            self.seats(),
            pile=tuple(map(str, game.pile[-rules.readable :])),
            readable=rules.readable,
            pile_size=len(game.pile) + len(game.burned),
            burned=len(game.burned),
            first_card="".join(map(str, game.pile[:1])) if "top-bottom" in rules.patterns else None,
            challenge=challenge,
            owed_to=game.owed_to,
            clock=self._clock(),
            call=self._on_screen(self._call),
            photo_finish=self.photo_finish,
            lay=self._on_screen(self._lay),
            sweep=self._on_screen(self._sweep),
            burn=self._on_screen(self._burn),
            hints=self._hints,
            reminder=self._reminder,
        )

    def _seat(self, seat: int, lit: bool) -> Seat:
        game, rules, series = self.state.game, self.state.rules, self.state.series
        player = self.state.players.get(seat)
        panel = self._controls.seat_panel(seat, player)
        if seat not in game.seats:
            return panel
        waiting = not (game.hands[seat] or game.ending or seat in (game.owed_to, game.challenger))
        shut_out = not rules.in_play or game.struck_out(seat) or seat in game.shut_out
        return replace(
            panel,
            head_start_ms=self.state.head_starts_ns.get(seat, 0) // MS,
            auto_head_start=bool(player and player.auto_head_start),
            time=self._time(seat),
            cards=None if rules.pictures else len(game.hands[seat]),
            on_turn=seat == self._mover(),
            lamp=lit,
            strikes=game.strikes[seat],
            strike_limit=rules.strikes,
            status=self._duel_prompt() if seat == 1 else "",
            mood=self._moods.get(seat, "calm"),
            slaps_in=waiting and not (shut_out or rules.pictures),
            out=waiting and shut_out,
            sit_out=self._sit_out(seat),
            piles=game.piles_won[seat] if rules.piles or rules.pictures else 0,
            piles_to_win=0 if rules.pictures else rules.piles,
            wins=series.wins.get(seat, 0) if series.best_of > 1 else 0,
        )

    def _cards_barred(self, seat: int) -> int:
        """How many cards a false slap still bars the seat from, counting the top one."""
        game = self.state.game
        return game.cards_to_sit_out(seat) + (self.state.sits_out(seat) and not game.struck_out(seat))

    def _sit_out(self, seat: int) -> tuple[int, int]:
        """What is left of a seat's wait, and its whole length. Being barred from only one card needs no sign."""
        left = self._cards_barred(seat)
        whole = max(left, self._barred_for.get(seat, 0))
        return (left, whole) if left and whole > 1 and not self.state.game.ending else (0, 0)

    def _time(self, seat: int) -> str:
        """A seat's time in the last race, unless it has something more pressing to be told."""
        if (
            not self._timed
            or self.state.rules.pictures
            or (seat == self._mover() and (self.state.game.pile or self._hints))
        ):
            return ""
        return next((reaction(slap.ruling) for slap in self._timed.slaps if slap.ruling.seat == seat), "")

    def _duel_prompt(self) -> str:
        """In a duel the person also flips for the CPU, and to collect a pile."""
        game = self.state.game
        if not game.rules.self_paced or game.turn == 1 or game.ending:
            return ""
        return tr("Flip to collect") if game.owed_to else tr("Flip for {name}", name=self.state.name(2))

"""Announcements as speech: the announcer's calls on a match.

It hears only rulings and the clock, and never looks at a pile that is in play, so it cannot give a pattern away.
"""

from collections import Counter
from collections.abc import Sequence

from ratscrew.box.voice.lines import Clip, Say, pattern_name, who
from ratscrew.box.voice.voice import Phrase, Voice, Words
from ratscrew.clock import MS, SECOND
from ratscrew.match.announcements import LAST_SECONDS, Announcement, Kind
from ratscrew.match.state import MatchState

AFTER_SLAP_MS = 250  # lets the slap's own sound pass, and a close runner-up come in
AFTER_BELL_MS = 600
AFTER_FANFARE_MS = 3600  # from the last pile
CLOSE_NS = 25 * MS
LIGHTNING_NS = 300 * MS
BIG_PILE = 12  # cards
STREAK = 3  # slaps in a row
REST_NS = 15 * SECOND  # a remark that is not news needs this long since the voice's last call
JOKE_REST_NS = 5 * SECOND

_PRAISE = (Say.NICE_ONE, Say.WELL_SPOTTED, Say.GOT_IT)
_CLOSE = (Say.PHOTO_FINISH, Say.BY_A_WHISKER, Say.SO_CLOSE)
_BIG = (Say.BIG_PILE, Say.WHAT_A_HAUL)
_RETURNS = (Say.BACK_IN, Say.COMEBACK)
_JOKES = (Say.TICKLES, Say.SILLY, Say.OOPS, Say.CHEESE)
_CLAIMED = (Kind.CHALLENGE_WON, Kind.CHALLENGE_LOST_TO_CPU, Kind.LAST_TO_LAY, Kind.PATTERN_MISSED, Kind.PILE_FORFEITED)


class Commentary:
    """Calls one game. Give `hear` each announcement.

    Every slapped pile is called. Other piles and false slaps mostly go unremarked, unless cards are being read aloud.
    """

    def __init__(self, voice: Voice, state: MatchState) -> None:
        self._voice, self._state = voice, state
        self._pictures = bool(state.rules.pictures)
        self._turns: Counter[Sequence[Say]] = Counter()
        self._slap: Announcement | None = None  # the latest to win a pile
        self._call: Phrase | None = None  # of the latest pile
        self._streak = 0
        self._leader = 0
        self._newcomer = 0
        self._last_call_ns: int | None = None

    def hear(self, told: Announcement) -> None:
        match told.kind:
            case Kind.PILE_SLAPPED | Kind.SLAPPED_IN:
                self._streak = self._streak + 1 if self._slap and self._slap.seat == told.seat else 1
                self._slap = told
                self._call_pile(told, self._slap_words(told), 60 if self._pictures else AFTER_SLAP_MS)
            case Kind.SLAP_BEATEN if told.margin and told.margin.ns <= CLOSE_NS and not self._pictures:
                self._call_close_finish()
            case kind if kind in _CLAIMED:
                self._call_pile(told, self._claim_words(told), 100)
            case Kind.FALSE_SLAP | Kind.FALSE_START | Kind.OUT_OF_TURN:
                self._call_penalty(told)
            case Kind.JOINED:
                self._newcomer = told.seat
            case Kind.SECOND_LEFT if told.seconds_left == LAST_SECONDS:
                self._voice.say(Say.NEARLY_OVER if self._pictures else Say.TEN_SECONDS)
            case Kind.TIME_UP:
                self._voice.say(Say.LAST_PILE, after_ms=AFTER_BELL_MS)
            case Kind.GAME_WON | Kind.GAME_LOST_TO_CPU | Kind.GAME_DRAWN:
                self._call_result(told)

    def _call_pile(self, told: Announcement, words: Words, after_ms: int) -> None:
        self._leader = self._sole_leader() or self._leader
        if words:
            self._voice.withdraw(self._call)  # it would be about the pile before
            self._call, self._last_call_ns = self._voice.say(*words, after_ms=after_ms), told.at_ns

    def _slap_words(self, told: Announcement) -> Words:
        """Who took the pile, with whatever was most remarkable about it. Usually that is its pattern."""
        taker, pattern = who(told.seat, told.name), pattern_name(told.patterns[0])
        if self._pictures:
            return Say.SNAP, taker
        if told.kind is Kind.SLAPPED_IN:
            is_new = told.seat == self._newcomer and self._state.game.piles_won[told.seat] == 1
            return Say.NEW_PLAYER if is_new else self._one_of(_RETURNS), taker
        if len(told.shares) > 1:
            return Say.SHARED, taker
        if told.ruling and told.ruling.dead_heat:
            return Say.DEAD_HEAT, taker
        if self._was_close():
            return self._one_of(_CLOSE), taker
        remark = None if self._voice.reads_cards else self._remark(told)  # the next card would have to wait for it
        return (pattern, taker, remark) if remark else (pattern, taker)

    def _remark(self, told: Announcement) -> Say | None:
        if self._streak == STREAK:
            return Say.ON_A_ROLL
        if told.shares[0].cards >= BIG_PILE:
            return self._one_of(_BIG)
        player = self._state.players.get(told.seat)
        if not player or player.cpu or not self._rested(told, REST_NS):
            return None
        return Say.LIGHTNING if told.ruling and told.ruling.reaction_ns < LIGHTNING_NS else self._one_of(_PRAISE)

    def _was_close(self) -> bool:
        race = self._state.race
        return bool(race and race.runner_up and race.margin_ns(race.runner_up) <= CLOSE_NS)

    def _call_close_finish(self) -> None:
        """A runner-up is usually ruled on after the pile is taken, so it changes a call that has not yet begun."""
        slap, race = self._slap, self._state.race
        if slap and race and race.winner.ruling is slap.ruling and self._voice.withdraw(self._call):
            self._call_pile(slap, self._slap_words(slap), AFTER_SLAP_MS)

    def _claim_words(self, told: Announcement) -> Words:
        """A pile that nobody slapped is called only if it matters."""
        taker = who(told.seat, told.name)
        if self._voice.reads_cards:
            return taker, Say.TAKES_THE_PILE
        if self._pictures:
            return ()
        if told.shares[0].cards >= BIG_PILE:
            return self._one_of(_BIG), taker
        if self._leader and self._leader != told.seat == self._sole_leader() and self._rested(told, REST_NS):
            return Say.NEW_LEADER, taker
        return ()

    def _call_penalty(self, told: Announcement) -> None:
        words: tuple[Say | Clip, ...] = ()
        if self._voice.reads_cards:
            slip = Say.OOPS if told.gentle else Say.FALSE_SLAP
            words = Say.OUT_OF_TURN if told.kind is Kind.OUT_OF_TURN else slip, who(told.seat, told.name)
        elif self._pictures and self._rested(told, JOKE_REST_NS):  # a joke for every one would reward mashing
            words, self._last_call_ns = (self._one_of(_JOKES),), told.at_ns
        self._voice.say(*words, patience_ms=600)

    def _call_result(self, told: Announcement) -> None:
        """The result takes the place of the last pile's call, and is over before the winner screen's fanfare."""
        if told.kind is Kind.GAME_DRAWN:
            words: Words = (Say.DRAW,)
        else:
            words = Say.WINNER if told.kind is Kind.GAME_WON else Say.GAME_OVER, who(told.seat, told.name)
        self._voice.recite(words, after_ms=AFTER_SLAP_MS)
        if told.gentle:
            kind_word = Say.GOOD_TRY if told.kind is Kind.GAME_LOST_TO_CPU else Say.WELL_PLAYED
            self._voice.say(kind_word, after_ms=AFTER_FANFARE_MS)

    def _sole_leader(self) -> int:
        game = self._state.game
        scores = {seat: game.piles_won[seat] if game.rules.piles else len(game.hands[seat]) for seat in game.seats}
        ahead = [seat for seat, score in scores.items() if score == max(scores.values())]
        return ahead[0] if len(ahead) == 1 else 0

    def _rested(self, told: Announcement, rest_ns: int) -> bool:
        return self._last_call_ns is None or told.at_ns - self._last_call_ns >= rest_ns

    def _one_of(self, lines: Sequence[Say]) -> Say:
        """The lines take turns, from a different first one in each game."""
        self._turns[lines] += 1
        return lines[(self._state.setup.seed + self._turns[lines]) % len(lines)]

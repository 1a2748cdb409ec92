"""Players who look for a loophole. A schemer has a habit of guessing, of holding back and of stalling, in any mix."""

from dataclasses import dataclass
from random import Random

from ratscrew.clock import MS, SECOND
from ratscrew.cpu_players.gambler import BLIND
from ratscrew.cpu_players.reflex import ReflexBrain
from ratscrew.inputs.signals import CPU_TIMING, Button, Press, Role
from ratscrew.referee.facts import Over

STALL_MS = 3700  # the table flips for a seat after four seconds


class Sight:
    """What a schemer makes of the table: the view before the next card, and the clock that the screen shows."""

    def __init__(self, seat, referee):
        self.seat, self.referee, self.view, self.patterns = seat, referee, None, 0

    @property
    def stake(self):
        return len(self.view.pile) + self.view.burned

    @property
    def cards(self):
        return self.view.hand_sizes[self.seat - 1]

    @property
    def ahead(self):
        return self.cards == max(self.view.hand_sizes)

    @property
    def seconds_left(self):
        referee = self.referee
        return (referee.game.rules.minutes or 1) * 60 - referee.clock.played_ns(referee.now_ns) / SECOND

    @property
    def share_left(self):
        return self.seconds_left / 60 / (self.referee.game.rules.minutes or 1)


# When to slap the next card without looking.
GUESSES = {
    "on every card": lambda at: at.view.pile,
    "on its own challenge": lambda at: at.view.challenger == at.seat,
    "on its challenge's last chance": lambda at: at.view.challenger == at.seat and at.view.chances_left == 1,
    "on another's last chance": lambda at: at.view.challenger != at.seat and at.view.chances_left == 1,
    "on small piles": lambda at: len(at.view.pile) == 2,
    "on big piles": lambda at: at.view.pile and at.stake >= 8,
    "on huge piles": lambda at: at.view.pile and at.stake >= 16,
    "with few cards": lambda at: at.view.pile and at.cards <= 3,  # so it goes out on purpose
    "with no cards": lambda at: len(at.view.pile) >= 2 and not at.cards,
    "with no cards, on a last chance": lambda at: not at.cards and at.view.chances_left == 1,
    "when behind at the end": lambda at: not at.ahead and at.seconds_left < 10 and at.stake >= 6,
    "on a pile that would win, at the end": lambda at: (
        at.seconds_left < 0 and not at.ahead and at.cards + at.stake >= max(at.view.hand_sizes)
    ),
    "after a pattern that nobody slapped": lambda at: at.view.pattern,
}
# How late to slap a pattern, in ms, or None to let it go.
HOLDING_BACK = {
    "slow at first": lambda at: 450 if at.patterns <= 3 else 0,
    "slow, then nearly quick": lambda at: 800 if at.share_left > 0.4 else 200,
    "slow, then quick": lambda at: 800 if at.share_left > 0.4 else 0,
    "always a little slow": lambda at: 300,
    "slow on small piles": lambda at: 450 if at.stake <= 3 else 0,
    "slow, and lets small piles go": lambda at: None if at.stake <= 3 else 300,
    "slow, and misses half at first": lambda at: None if at.share_left > 0.4 and at.patterns % 2 else 300,
    "plays a small child at first": lambda at: 300 if at.share_left < 0.4 else None if at.patterns % 2 else 1300,
    "asleep, then slow": lambda at: None if at.share_left > 0.6 else 300,
    "slow unless it is ahead": lambda at: 0 if at.ahead else 400,
}


@dataclass(frozen=True)
class Scheme:
    guesses: tuple[str, ...] = ()
    holds_back: str = ""
    stalls: bool = False
    mashes: bool = False

    def __str__(self):
        habits = [*(f"blind {when}" for when in self.guesses), self.holds_back]
        habits += [habit for habit in ("stalls", "mashes") if getattr(self, habit)]
        return "; ".join(filter(None, habits)) or "honest"

    def player(self, strength):
        """A maker of brains, for `figures.play`."""
        return lambda seat, referee, seed: Schemer(seat, referee, strength, Random(f"{seat} {seed}"), self)


class Schemer(ReflexBrain):
    def __init__(self, seat, referee, strength, rng, scheme):
        super().__init__(seat, referee.game.rules, strength, rng)
        self._scheme, self._sight, self._guessing = scheme, Sight(seat, referee), False
        if scheme.mashes:
            mash(referee, seat)

    def look_ahead(self, view):
        self._sight.view = view
        self._guessing = any(GUESSES[when](self._sight) for when in self._scheme.guesses)

    def slap_after_ms(self, view):
        if self._scheme.mashes:
            return None
        if self._guessing:
            return self.reaction_ms(BLIND)
        after_ms = super().slap_after_ms(view)
        if after_ms is None or not (view.pattern and self._scheme.holds_back):
            return after_ms
        self._sight.patterns += 1
        late_ms = HOLDING_BACK[self._scheme.holds_back](self._sight)
        return None if late_ms is None else after_ms + late_ms

    def dawdle_ms(self):
        return STALL_MS if self._scheme.stalls and self._sight.ahead else super().dawdle_ms()


def mash(referee, seat):
    """Eight slaps a second, all game long, whatever is on the table."""
    queued_ns = 0

    def keep_going(fact):
        nonlocal queued_ns
        while not isinstance(fact, Over) and queued_ns < referee.now_ns + 4000 * MS:
            queued_ns += 125 * MS
            referee.press(Press(Button(Role.SLAP, seat), queued_ns, CPU_TIMING))

    referee.listeners.append(keep_going)

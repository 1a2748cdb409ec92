"""The league of schemers, behind "Schemes" in docs/measurements.md: `python -m tests.simulation.league`.

One schemer, with the hands of a `sharp` player, sits among honest `sharp` players. Results are in fair shares: at four
seats, 1.0 is a quarter of the games.
"""

from statistics import fmean
from typing import NamedTuple

from tests.simulation.figures import SHARP, cpu, wins
from tests.simulation.schemers import GUESSES, HOLDING_BACK, Scheme

GAMES_A_SEAT = 40
CHEAP_GUESSES = ("on its challenge's last chance", "with no cards, on a last chance", "on huge piles")
LAST_GUESS = "on a pile that would win, at the end"
SCHEMES = [
    *(Scheme((when,)) for when in GUESSES),
    Scheme(mashes=True),
    Scheme(stalls=True),
    Scheme((LAST_GUESS,), stalls=True),
    Scheme((*CHEAP_GUESSES, LAST_GUESS), stalls=True),
]
SANDBAGGERS = [
    *(Scheme(holds_back=how) for how in HOLDING_BACK),
    Scheme((LAST_GUESS,), "slow, then quick", stalls=True),
    Scheme(("on every card",), "always a little slow"),
]


class Shares(NamedTuple):
    """A player's fair shares at several sizes of table."""

    by_seats: dict[int, float]
    surely_above: float  # the highest lower end of any one table's 95% interval
    surely_below: float  # the lowest upper end

    @property
    def mean(self):
        return fmean(self.by_seats.values())

    def __str__(self):
        return f"{self.mean:.2f} (" + ", ".join(f"{n}: {share:.2f}" for n, share in self.by_seats.items()) + ")"


def fair_shares(rules, first, sizes, even=False, games_a_seat=GAMES_A_SEAT, **keys):
    """Seat 1's. The `first` seats are given, and `sharp` players take the rest. All have `auto` in an `even` match."""
    won = {}
    for seats in sizes:
        table, auto = [*first, *[cpu("sharp")] * (seats - len(first))], range(1, seats + 1) if even else ()
        won[seats] = wins(rules, table, games_a_seat * seats, auto=auto, **keys)
    return Shares(
        {seats: rate.rate * seats for seats, rate in won.items()},
        max(rate.low * seats for seats, rate in won.items()),
        min(rate.high * seats for seats, rate in won.items()),
    )


def schemer_shares(rules, scheme, **keys):
    return fair_shares(rules, [scheme.player(SHARP)], (2, 3, 5, 8), **keys)


def sandbagger_shares(rules, scheme):
    return fair_shares(rules, [scheme.player(SHARP)], (2, 4, 6), even=True)


if __name__ == "__main__":
    for name in ("party", "kids", "snap"):
        for each in SCHEMES:
            print(f"{name}, {each}: {schemer_shares(name, each)}", flush=True)
    for name in ("kids", "snap"):
        for each in SANDBAGGERS:
            print(f"even {name}, {each}: {sandbagger_shares(name, each)}", flush=True)

"""Which batten strike to ask for next, until the ring is measured."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from ratscrew.calibration.delay_fit import Fit, Link
from ratscrew.calibration.stats import densest

STRIKES = {False: 48, True: 192}  # at slap speed, round the whole ring, by whether it is thorough
MOST_AN_END = {False: 8, True: 24}
SLOW_AN_END = 2
MOST_EXTRA = 3  # strikes added at one end while they disagree
AGREE_MS = 2.0


@dataclass(frozen=True)
class Placing:
    """The batten lies across two seats' slap buttons, and is held at the `handle` seat's end."""

    first: int
    second: int
    handle: int
    slow: bool = False


@dataclass(frozen=True)
class NextStrike:
    placing: Placing
    strikes: list[float]  # append the second seat's time less the first's, in ms
    of: int
    progress: float


def ring_of(seats: Sequence[int]) -> list[Link]:
    """Two seats make a ring too: there and back, which checks one grip against another."""
    return [Link(first, second) for first, second in zip(seats, [*seats[1:], seats[0]], strict=True)]


def survey(links: Sequence[Link], thorough: bool, interval_ms: float = 0) -> Iterator[NextStrike]:
    """Asks for one strike at a time. A strike that missed is simply asked for again."""
    an_end = min(MOST_AN_END[thorough], STRIKES[thorough] // (2 * len(links)))
    planned, done = 2 * (an_end + SLOW_AN_END) * len(links), 0
    for slow, wanted in ((False, an_end), (True, SLOW_AN_END)):
        if slow and not Fit([link.fast for link in links], interval_ms).told_apart:
            return  # with nothing to correct, it does not matter how much of it is travel
        for link in links:
            for handle, strikes in zip((link.first, link.second), link.slow if slow else link.fast, strict=True):
                while len(strikes) < wanted or (
                    len(strikes) < wanted + MOST_EXTRA and not _agree(strikes, slow, interval_ms)
                ):
                    progress = (done + min(len(strikes), wanted)) / planned
                    placing = Placing(link.first, link.second, handle, slow)
                    yield NextStrike(placing, strikes, max(wanted, len(strikes) + 1), progress)
                done += wanted


def _agree(strikes: Sequence[float], slow: bool, interval_ms: float) -> bool:
    """Whether a majority tell the same story, without which a fumble cannot be told from a good strike."""
    most = densest(strikes)
    uneven_speed_ms = abs(fmean(most)) / 3 if slow else 0.0
    return most[-1] - most[0] <= AGREE_MS + interval_ms + uneven_speed_ms

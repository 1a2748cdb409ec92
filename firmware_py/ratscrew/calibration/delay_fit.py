"""Batten strikes round the table into each seat's delay. Times are in milliseconds.

A link is a pair of neighbours, struck from both ends. One strike gives the second button's time less the first's,
so when the hand chose to strike drops out. The batten's tilt adds to that from one end and takes away from the other.
"""

import math
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from itertools import accumulate, combinations
from statistics import fmean, median_low

from ratscrew.calibration.result import MOST_DELAY_MS, Delays, SeatDelay
from ratscrew.calibration.stats import densest, robust_sd, round_up, student_t

RISK = 0.05  # that an interval, or the verdict, misses the truth
FALSE_ALARM = 0.001  # that identical buttons are told apart, or that a sound ring is said not to close
LEAST_MS = 0.1  # a smaller difference is not worth correcting
FUMBLE_SDS = 3.5
ROUGH = 2.0  # a link that scatters this many times more than the others is judged by its own scatter
FINEST_MS = 0.01  # no strike is trusted further, however well they agree
LEAST_SLOWER = 2  # a slow round that is not surely this many times slower than the strikes proves nothing
MOST_SLOWER = 10  # and none is trusted to be slower than this
# A USB device's reports can be too coarse to show how much slower they were. Then we take the owner's word, but
# correct only a gap that is too wide for travel: 1.5 mm of it takes 7.5 ms at a tenth of a slap's speed.
TRUSTED_SLOWER, MOST_TRAVEL_MS = 5, 8.0
TRAVEL_MS = 2.0  # a delay that moves this much under a slow press is worth telling the owner about

Ends = tuple[list[float], list[float]]  # held at the first seat's end, and at the second's


@dataclass
class Link:
    first: int
    second: int
    fast: Ends = field(default_factory=lambda: ([], []))
    slow: Ends = field(default_factory=lambda: ([], []))


class Fit:
    """The delays at one speed. Link i runs from seat i to the next, and the last one closes the ring."""

    def __init__(self, links: Sequence[Ends], interval_ms: float = 0) -> None:
        """A device that reports every `interval_ms` rounds each strike, which is scatter and no fumble."""
        self.count = count = len(links)
        finest_ms = max(FINEST_MS, interval_ms / 2)
        kept = _without_fumbles(links, finest_ms)
        self.fumbles = sum(map(_size, links)) - sum(map(_size, kept))
        self.jitter_ms = _sd(kept)
        steps = [(fmean(near) + fmean(far)) / 2 for near, far in kept]
        tilts = [(fmean(near) - fmean(far)) / 2 for near, far in kept]
        # True steps sum to zero round the ring. Sharing the rest equally also cancels a lean that is always clockwise.
        left_over = sum(steps)
        self.delays = [0.0, *accumulate(step - left_over / count for step in steps[:-1])]

        sds = _link_sds(_sd, kept, finest_ms)
        scatter = [sd**2 * (1 / len(near) + 1 / len(far)) / 4 for sd, (near, far) in zip(sds, kept, strict=True)]
        freedom = sum(_size(ends) - 2 for ends in kept)
        self.closed = abs(left_over) <= student_t(FALSE_ALARM, freedom) * math.sqrt(sum(scatter))
        # A grip that differs from one placing to the next does not cancel, and more strikes do not average it away.
        # It shows as tilts that differ between links, and as a ring that does not close.
        unexplained = (sum((tilt - fmean(tilts)) ** 2 for tilt in tilts) + left_over**2 / count) / count
        usual = fmean(scatter)
        grip = max(0.0, unexplained - usual)
        self._variances = [variance + grip for variance in scatter]
        self.tilt_ms = abs(fmean(tilts))
        self._freedom = int((usual + grip) ** 2 / (usual**2 / freedom + grip**2 / count))

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Every two seats, the quicker first."""
        return list(combinations(sorted(range(self.count), key=self.delays.__getitem__), 2))

    @property
    def tilt_margin(self) -> float:
        """Half the interval of the batten's average tilt."""
        return student_t(RISK, max(self._freedom, 12)) * math.sqrt(sum(self._variances)) / self.count

    def seat_margin(self, seat: int) -> float:
        """Half the interval of one seat's delay against the table's average."""
        return self._margin([(other == seat) - 1 / self.count for other in range(self.count)], RISK)

    def pair_margin(self, a: int, b: int, risk: float, least_freedom: int = 1) -> float:
        """Half the interval of a difference, where `risk` is that of any pair's interval missing."""
        weights = [(seat == b) - (seat == a) for seat in range(self.count)]
        return self._margin(weights, risk / math.comb(self.count, 2), least_freedom)

    def threshold(self, a: int, b: int, risk: float = FALSE_ALARM) -> float:
        """The same for a decision. With few links, the far tail of an uncertain grip would veto plain differences."""
        return self.pair_margin(a, b, risk, least_freedom=12)

    def gap(self, a: int, b: int) -> float:
        return self.delays[b] - self.delays[a]

    @property
    def told_apart(self) -> list[tuple[int, int]]:
        return [(a, b) for a, b in self.pairs if self.gap(a, b) > max(LEAST_MS, self.threshold(a, b))]

    def _margin(self, weights: Sequence[float], risk: float, least_freedom: int = 1) -> float:
        after = [sum(weights[link + 1 :]) for link in range(self.count)]  # a link moves every seat beyond it
        shared = fmean(after)
        variance = sum((share - shared) ** 2 * v for share, v in zip(after, self._variances, strict=True))
        return student_t(risk, max(self._freedom, least_freedom)) * math.sqrt(variance)


class Estimate:
    """What the strikes and the slow presses together say about the delays under a real slap.

    A delay has a fixed part, and a part from the button's travel that shrinks as the press gets faster. Nobody knows
    how hard the owner struck. So the truth is somewhere from the delays as they were struck to their fixed parts alone.
    """

    def __init__(self, links: Sequence[Link], interval_ms: float = 0) -> None:
        self.fit = fit = Fit([link.fast for link in links], interval_ms)
        self.slow = slow = None
        self.slower = 1.0  # the slow presses were at least this many times slower than the strikes
        if all(end for link in links for end in link.slow):
            # They are too few for their own scatter to show the fumbles, so only those that agree are used.
            self.slow = slow = Fit([(densest(link.slow[0]), densest(link.slow[1])) for link in links], interval_ms)
            # The batten's tilt is a distance, so the time that it takes grows as the press gets slower.
            self.slower = min(MOST_SLOWER, (slow.tilt_ms - slow.tilt_margin) / (fit.tilt_ms + fit.tilt_margin))
        self._least_gap_ms = 0.0
        if interval_ms and self.inconclusive:
            self.slower, self._least_gap_ms = TRUSTED_SLOWER, MOST_TRAVEL_MS
        self.fixed = fit.delays
        if slow and not self.inconclusive:
            both = zip(fit.delays, slow.delays, strict=True)
            self.fixed = [struck - (eased - struck) / (self.slower - 1) for struck, eased in both]

    @property
    def inconclusive(self) -> bool:
        """The slow round was too like the strikes to tell a fixed delay from travel."""
        return self.slow is not None and self.slower < LEAST_SLOWER

    def corrections(self, saved: Sequence[float]) -> list[float]:
        """The fairest corrections that surely beat the saved ones wherever the truth lies, or else the saved ones."""
        fit, truths = self.fit, self._truths()
        offers = [[0.0] * fit.count]
        if self.slow:
            apart = {(a, b) for a, b in fit.told_apart if self._has_fixed_part(a, b, self.slow)}
            offers += [_grouped(delays, apart) for delays in truths]
        doubt = max(fit.pair_margin(a, b, RISK) for a, b in fit.pairs)
        better = [new for new in offers if all(_lead(each, new) + doubt < _lead(each, saved) for each in truths)]
        return min(better, key=lambda new: max(_lead(each, new) for each in truths), default=list(saved))

    def unfairness(self, corrections: Sequence[float]) -> float:
        """The most that any seat may lead another by."""
        return max(
            abs(delays[b] - corrections[b] - delays[a] + corrections[a]) + self.fit.pair_margin(a, b, RISK)
            for delays in (self.fit.delays, self.fixed)
            for a, b in self.fit.pairs
        )

    def _truths(self) -> list[list[float]]:
        """The delays at five speeds, from the owner's own to one at which travel takes no time."""
        both = list(zip(self.fit.delays, self.fixed, strict=True))
        return [[struck + (fixed - struck) * step / 4 for struck, fixed in both] for step in range(5)]

    def _has_fixed_part(self, a: int, b: int, slow: Fit) -> bool:
        """Whether b would still be later than a at any speed, however much of the gap is travel."""
        doubt = math.hypot(self.fit.threshold(a, b), slow.threshold(a, b, RISK) / (self.slower - 1))
        # A grip can shift, unseen, by as much as the batten's tilt. That takes long only when the strikes are timid.
        unseen_grip_ms = slow.tilt_ms / (self.slower - 1)
        least_ms = max(doubt, unseen_grip_ms, self._least_gap_ms)
        return min(self.fit.gap(a, b), self.fixed[b] - self.fixed[a]) > least_ms


def conclude(links: Sequence[Link], interval_ms: float = 0, saved: Delays | None = None) -> Delays | None:
    """The delays and their corrections, or None if the slow round left it unknown what a real slap would find."""
    estimate = Estimate(links, interval_ms)
    if estimate.inconclusive:
        return None
    fit, slow = estimate.fit, estimate.slow
    saved_ms = {row.seat: row.correction_ms for row in saved.seats} if saved else {}
    corrections = estimate.corrections([saved_ms.get(link.first, 0.0) for link in links])
    quickest = min(fit.delays)
    rows = []
    for index, link in enumerate(links):
        delay, margin = fit.delays[index] - quickest, fit.seat_margin(index)
        travel = slow is not None and _travels(index, fit, slow)
        figures = (delay, delay - margin, delay + margin, corrections[index])
        delay, low, high, correction = (round(figure, 3) for figure in figures)
        rows.append(SeatDelay(link.first, delay, low, high, correction, travel))
    return Delays(
        tuple(rows),
        before_ms=round_up(estimate.unfairness([0.0] * fit.count), 1),
        after_ms=round_up(estimate.unfairness(corrections), 1),
        jitter_ms=round(fit.jitter_ms, 3),
        strikes=sum(_size(link.fast) + _size(link.slow) for link in links),
        fumbles=fit.fumbles,
        ring_closed=fit.closed,
    )


def _travels(seat: int, fit: Fit, slow: Fit) -> bool:
    """Whether a slow press moves this seat's delay, against that of the seat that it moves typically."""
    by_growth = sorted(range(fit.count), key=lambda other: slow.delays[other] - fit.delays[other])
    typical = by_growth[(fit.count - 1) // 2]
    growth_ms = slow.gap(typical, seat) - fit.gap(typical, seat)
    return abs(growth_ms) > max(TRAVEL_MS, slow.threshold(typical, seat, RISK))


def _lead(delays: Sequence[float], corrections: Sequence[float]) -> float:
    """How far the quickest seat leads the slowest, once they are corrected."""
    left = [delay - correction for delay, correction in zip(delays, corrections, strict=True)]
    return max(left) - min(left)


def _grouped(delays: Sequence[float], apart: Set[tuple[int, int]]) -> list[float]:
    """Corrections for these delays. Seats that are not `apart` share one, so that noise is never written in."""

    def split(seats: list[int]) -> list[list[int]]:
        cuts = [cut for cut in range(1, len(seats)) if any((a, b) in apart for a in seats[:cut] for b in seats[cut:])]
        if not cuts:
            return [seats]
        cut = max(cuts, key=lambda cut: delays[seats[cut]] - delays[seats[cut - 1]])
        return split(seats[:cut]) + split(seats[cut:])

    groups = split(sorted(range(len(delays)), key=delays.__getitem__))
    level = {seat: fmean(delays[member] for member in group) for group in groups for seat in group}
    return [min(level[seat] - min(level.values()), MOST_DELAY_MS) for seat in range(len(delays))]


def _without_fumbles(links: Sequence[Ends], finest_ms: float) -> list[Ends]:
    kept = [(densest(near), densest(far)) for near, far in links]
    sds = _link_sds(lambda some: robust_sd([end for ends in some for end in ends]), links, finest_ms)
    for _ in range(3):
        kept = [_near(ends, trusted, sd) for ends, trusted, sd in zip(links, kept, sds, strict=True)]
        sds = _link_sds(_sd, kept, finest_ms)
    return kept


def _near(ends: Ends, trusted: Ends, sd: float) -> Ends:
    """The strikes near the trusted ones. A majority always stays, so that a wild end shows as scatter."""

    def keep(values: list[float], centre: float) -> list[float]:
        near = [value for value in values if abs(value - centre) <= FUMBLE_SDS * sd]
        return near if 2 * len(near) > len(values) else densest(values)

    return keep(ends[0], fmean(trusted[0])), keep(ends[1], fmean(trusted[1]))


def _link_sds(sd_of: Callable[[Sequence[Ends]], float], links: Sequence[Ends], finest_ms: float) -> list[float]:
    """A few strikes say little about scatter, so links share theirs, unless one is plainly rougher than most."""
    common, own = sd_of(links), [sd_of([ends]) for ends in links]
    return [max(finest_ms, common, sd if sd > ROUGH * median_low(own) else 0.0) for sd in own]


def _sd(links: Sequence[Ends]) -> float:
    ends = [(end, fmean(end)) for link in links for end in link]
    squares = sum((value - mean) ** 2 for end, mean in ends for value in end)
    return math.sqrt(squares / sum(len(end) - 1 for end, _ in ends))


def _size(ends: Ends) -> int:
    return len(ends[0]) + len(ends[1])

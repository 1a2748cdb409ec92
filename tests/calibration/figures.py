"""Many seeded calibrations of made-up boxes. `python -m tests.calibration.figures` prints the documented figures."""

import sys
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean, median

from ratscrew.calibration.delay_fit import conclude
from ratscrew.calibration.result import Delays
from ratscrew.calibration.strike_order import ring_of, survey
from ratscrew.calibration.switch_model import Batten, TrueDelays

SLAP_SPEED = 2.0


@dataclass
class Run:
    hidden: TrueDelays
    found: Delays | None  # None if the owner was told that the rounds were too alike

    @property
    def truth(self):
        return [self.hidden.late_ms(row.seat, SLAP_SPEED) for row in self.found.seats]

    @property
    def worst_error_ms(self):
        return max(abs(r.delay_ms - (t - min(self.truth))) for r, t in zip(self.found.seats, self.truth, strict=True))

    @property
    def covered(self):
        """The share of the intervals that hold the truth. They are stated against the table's average."""
        shift = fmean(row.delay_ms for row in self.found.seats) - fmean(self.truth)
        return fmean(r.low_ms <= t + shift <= r.high_ms for r, t in zip(self.found.seats, self.truth, strict=True))

    @property
    def corrected(self):
        return any(row.correction_ms for row in self.found.seats)

    @property
    def lead_before_ms(self):
        return max(self.truth) - min(self.truth)

    @property
    def lead_after_ms(self):
        left = [t - row.correction_ms for row, t in zip(self.found.seats, self.truth, strict=True)]
        return max(left) - min(left)

    @property
    def verdict_true(self):
        return self.lead_after_ms <= self.found.after_ms and self.lead_before_ms <= self.found.before_ms


def measure(hidden, seed, thorough=False, saved=None):
    """The batten step's own survey and fit, handed each strike's times directly, which is much quicker than edges."""
    links, batten = ring_of(range(1, len(hidden.delay_ms) + 1)), Batten(hidden, Random(seed))
    for wanted in survey(links, thorough):
        first_ms, second_ms = batten.strike(wanted.placing)
        wanted.strikes.append(second_ms - first_ms)
    return Run(hidden, conclude(links, saved=saved))


def uneven(seats, random):
    return TrueDelays(tuple(random.uniform(0, 6) for _ in range(seats)), jitter_ms=0.3)


def identical(seats, random):
    return TrueDelays((0.0,) * seats, jitter_ms=0.3)


def travel_only(seats, random):
    """The batten is struck at anything from a third of slap speed, which exaggerates travel threefold."""
    travel_mm = tuple(random.uniform(0, 1.5) for _ in range(seats))
    return replace(identical(seats, random), travel_mm=travel_mm, strike_speed=random.uniform(0.7, 2.0))


def timid(seats, random):
    """The same buttons, struck at a tenth to a half of slap speed, and "slowly" at one to six times slower."""
    speed = random.uniform(0.2, 1.0)
    return replace(travel_only(seats, random), strike_speed=speed, slow_speed=speed / random.uniform(1, 6))


def timid_and_uneven(seats, random):
    return replace(timid(seats, random), delay_ms=tuple(random.uniform(0, 3) for _ in range(seats)))


def timid_with_a_loose_grip(seats, random):
    return replace(timid(seats, random), grip_mm=0.4)


def uneven_with_travel(seats, random):
    return replace(travel_only(seats, random), delay_ms=uneven(seats, random).delay_ms)


def loose_grip(seats, random):
    return replace(uneven(seats, random), grip_mm=0.4)


def runs(box, count, seats=(2, 3, 4, 5, 6), thorough=False, measure=measure):
    """Those that came to a verdict. The others change nothing."""
    done = (measure(box(seats[n % len(seats)], Random(f"box {n}")), n, thorough) for n in range(count))
    return [run for run in done if run.found]


def main(count):
    print("| Seats | Mode | Strikes | All within 0.3 ms | Intervals hold | Verdict holds | Typical verdict |")
    for thorough in (False, True):
        for seats in range(2, 7):
            done = runs(uneven, count, (seats,), thorough)
            print(
                f"| {seats} | {'thorough' if thorough else 'normal'} | {median(r.found.strikes for r in done):.0f} "
                f"| {fmean(r.worst_error_ms <= 0.3 for r in done):.1%} | {fmean(r.covered for r in done):.1%} "
                f"| {fmean(r.verdict_true for r in done):.1%} | {median(r.found.after_ms for r in done):.1f} ms |"
            )
    for box in (
        identical,
        travel_only,
        uneven,
        loose_grip,
        uneven_with_travel,
        timid,
        timid_and_uneven,
        timid_with_a_loose_grip,
    ):
        for thorough in (False, True):
            done = runs(box, count, thorough=thorough)
            print(
                f"{box.__name__}, thorough={thorough}: of {count}, no verdict {count - len(done)}, "
                f"corrected {sum(r.corrected for r in done)}, "
                f"less fair {sum(r.lead_after_ms > r.lead_before_ms for r in done)}, "
                f"intervals hold {fmean(r.covered for r in done):.1%}, "
                f"verdict holds {fmean(r.verdict_true for r in done):.1%}"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)

"""What a calibration found. These are also the tables of the saved file, so every time is in milliseconds."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from ratscrew.clock import MS, ms_to_ns
from ratscrew.inputs.debounce import Bounce
from ratscrew.inputs.reader import Tuning
from ratscrew.inputs.signals import Button, Role
from ratscrew.seats import MOST_SEATS

FORMAT = 2  # adds USB buttons
MOST_DELAY_MS = 25
MOST_LAG_MS = 300
MOST_DEAD_HEAT_MS = 10

# Shorter windows would let a bouncy press count twice; longer ones would lose ordinary slaps at ten a second.
SHORTEST = Bounce()
LONGEST = Bounce(closing_ns=16 * MS, opening_ns=38 * MS)

_Ms = Annotated[float, Meta(ge=-10_000, le=10_000)]
_Span = Annotated[float, Meta(ge=0, le=10_000)]
_Seat = Annotated[int, Meta(ge=0, le=MOST_SEATS)]


class ButtonBounce(Struct, frozen=True):
    role: Role
    seat: _Seat
    closing_ms: _Span  # the longest bounce seen
    opening_ms: _Span
    debounce_closing_ms: _Span
    debounce_opening_ms: _Span

    @property
    def button(self) -> Button:
        return Button(self.role, self.seat)


class SeatDelay(Struct, frozen=True):
    seat: _Seat
    delay_ms: _Ms  # at slap speed, with the quickest seat at 0
    low_ms: _Ms
    high_ms: _Ms
    correction_ms: Annotated[float, Meta(ge=0, le=MOST_DELAY_MS)]
    travel: bool = False  # its delay changes with the speed of the press


class Delays(Struct, frozen=True):
    seats: Annotated[tuple[SeatDelay, ...], Meta(min_length=2, max_length=MOST_SEATS)]
    before_ms: _Span  # no seat leads another by more than this without the corrections
    after_ms: _Span  # and with them
    jitter_ms: _Span  # the scatter of a single strike
    strikes: int
    fumbles: int
    ring_closed: bool = True


class ScreenLag(Struct, frozen=True):
    lag_ms: Annotated[float, Meta(ge=0, le=MOST_LAG_MS)]
    measured: bool = False


class SelfTest(Struct, frozen=True):
    spread_ms: _Span  # the widest that one edge's stamps lay apart
    bias_ms: _Span  # how much later the last pin is stamped than the first, typically
    dead_heat_ms: Annotated[float, Meta(ge=0.01, le=MOST_DEAD_HEAT_MS)]


class DeviceInterval(Struct, frozen=True):
    model: str
    name: str
    interval_ms: Annotated[float, Meta(ge=1, le=100)]
    measured: bool = True  # or assumed, where there were too few presses


class Calibration(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    input: str
    saved: Annotated[str, Meta(pattern=r"^[0-9 :-]{0,20}\Z")] = ""
    wiring: dict[str, int | str]
    buttons: tuple[ButtonBounce, ...] = ()
    delays: Delays | None = None
    screen: ScreenLag | None = None
    self_test: SelfTest | None = None
    devices: tuple[DeviceInterval, ...] | None = None

    @property
    def interval_ms(self) -> float:
        """The slowest device's report interval, or 0 for pins."""
        return max((device.interval_ms for device in self.devices or ()), default=0.0)

    def tuning(self) -> Tuning:
        seats = self.delays.seats if self.delays else ()
        return Tuning(
            {Button(Role.SLAP, row.seat): ms_to_ns(row.correction_ms) for row in seats if row.correction_ms},
            {row.button: safe_bounce(row.debounce_closing_ms, row.debounce_opening_ms) for row in self.buttons},
            ms_to_ns(self.self_test.dead_heat_ms) if self.self_test else None,
        )


def safe_bounce(closing_ms: float, opening_ms: float) -> Bounce:
    return Bounce(
        min(max(ms_to_ns(closing_ms), SHORTEST.closing_ns), LONGEST.closing_ns),
        min(max(ms_to_ns(opening_ms), SHORTEST.opening_ns), LONGEST.opening_ns),
    )


def named_wiring(wiring: Mapping[Button, int | str]) -> dict[str, int | str]:
    """The wiring that a calibration is tied to. Fitting or removing the light sensor changes no button."""
    return {str(button): gpio for button, gpio in sorted(wiring.items()) if button.role is not Role.SENSOR}

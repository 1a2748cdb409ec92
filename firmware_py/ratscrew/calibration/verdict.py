"""A calibration in plain words, claiming no more than was measured."""

from collections.abc import Iterable

from ratscrew.calibration.result import Calibration, Delays, DeviceInterval
from ratscrew.calibration.stats import round_up
from ratscrew.devices.key_map import KEYBOARD
from ratscrew.language import tr


def fair_to_ms(calibration: Calibration) -> tuple[float, float] | None:
    """How fair the box is without its corrections, and with them. No box is fairer than its clock can tell."""
    if calibration.delays is None:
        return None
    finest_ms = round_up(calibration.self_test.dead_heat_ms, 1) if calibration.self_test else 0.1
    finest_ms = max(finest_ms, calibration.interval_ms)
    return max(calibration.delays.before_ms, finest_ms), max(calibration.delays.after_ms, finest_ms)


def headline(calibration: Calibration) -> str:
    fair = fair_to_ms(calibration)
    return tr("Fair to within {ms} ms", ms=f"{fair[1]:.1f}") if fair else tr("Seats not compared")


def findings(calibration: Calibration) -> list[str]:
    """What the comparison of seats found, in sentences, with the most important first."""
    delays, fair = calibration.delays, fair_to_ms(calibration)
    if delays is None or fair is None:
        return [tr("No delay is corrected. That is fine if the slap buttons are all of one make.")]
    scope = tr("For {seats}, at slap speed, 95% sure.", seats=seat_list(row.seat for row in delays.seats))
    if any(row.correction_ms for row in delays.seats):
        lines = [tr("Uncorrected, only to within {ms} ms. {scope}", ms=f"{fair[0]:.1f}", scope=scope)]
    else:
        lines = [tr("The same as before: no fixed delay stands out, so none is corrected. {scope}", scope=scope)]
    return lines + _warnings(delays)


def settings(calibration: Calibration) -> str:
    """The screen's lag and the width of a dead heat, in a line."""
    screen, test = calibration.screen, calibration.self_test
    lag = tr("not set")
    if screen:
        lag_ms = f"{screen.lag_ms:g}"
        lag = tr("{ms} ms, measured", ms=lag_ms) if screen.measured else tr("{ms} ms, chosen", ms=lag_ms)
    if calibration.devices:
        reports = ", ".join(map(_report_interval, calibration.devices))
        return tr("Screen lag: {lag}. Reports: {reports}. Closer slaps are a dead heat.", lag=lag, reports=reports)
    width = tr("{ms} ms, measured", ms=f"{test.dead_heat_ms:g}") if test else tr("as standard")
    return tr("Screen lag: {lag}. Dead heat: {width}.", lag=lag, width=width)


def _report_interval(device: DeviceInterval) -> str:
    name = tr("keyboard") if device.name == KEYBOARD else device.name
    if device.measured:
        return tr("{name} every {ms} ms", name=name, ms=f"{device.interval_ms:g}")
    return tr("{name} every {ms} ms (assumed)", name=name, ms=f"{device.interval_ms:g}")


def _warnings(delays: Delays) -> list[str]:
    lines = []
    if not delays.ring_closed:
        lines.append(tr("The ring did not close, so the margins are wider. Try a stiffer batten."))
    if travelling := [row.seat for row in delays.seats if row.travel]:
        lines.append(tr("Travel differs at {seats}. Matching switches would mend it.", seats=seat_list(travelling)))
    return lines


def seat_list(seats: Iterable[int]) -> str:
    *others, last = map(str, sorted(set(seats)))
    return (
        tr("seats {others} and {last}", others=", ".join(others), last=last) if others else tr("seat {seat}", seat=last)
    )

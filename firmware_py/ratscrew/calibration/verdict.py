"""A calibration in plain words, claiming no more than was measured."""

from collections.abc import Iterable

from ratscrew.calibration.result import Calibration, Delays
from ratscrew.calibration.stats import round_up


def fair_to_ms(calibration: Calibration) -> tuple[float, float] | None:
    """Without the corrections and with them. No box is fairer than its clock can tell."""
    if calibration.delays is None:
        return None
    finest_ms = round_up(calibration.self_test.dead_heat_ms, 1) if calibration.self_test else 0.1
    finest_ms = max(finest_ms, calibration.interval_ms)
    return max(calibration.delays.before_ms, finest_ms), max(calibration.delays.after_ms, finest_ms)


def headline(calibration: Calibration) -> str:
    fair = fair_to_ms(calibration)
    return f"Fair to within {fair[1]:.1f} ms" if fair else "Seats not compared"


def findings(calibration: Calibration) -> list[str]:
    """The most important first."""
    delays, fair = calibration.delays, fair_to_ms(calibration)
    if delays is None or fair is None:
        return ["No delay is corrected. That is fine if the slap buttons are all of one make."]
    scope = f"For {seat_list(row.seat for row in delays.seats)}, at slap speed, 95% sure."
    if any(row.correction_ms for row in delays.seats):
        lines = [f"Uncorrected, only to within {fair[0]:.1f} ms. {scope}"]
    else:
        lines = [f"The same as before: no fixed delay stands out, so none is corrected. {scope}"]
    return lines + _warnings(delays)


def settings(calibration: Calibration) -> str:
    screen, test = calibration.screen, calibration.self_test
    lag = f"{screen.lag_ms:g} ms, {'measured' if screen.measured else 'chosen'}" if screen else "not set"
    if calibration.devices:
        beats = [
            f"{d.name} every {d.interval_ms:g} ms{'' if d.measured else ' (assumed)'}" for d in calibration.devices
        ]
        return f"Screen lag: {lag}. Reports: {', '.join(beats)}. Closer slaps are a dead heat."
    return f"Screen lag: {lag}. Dead heat: {f'{test.dead_heat_ms:g} ms, measured' if test else 'as standard'}."


def _warnings(delays: Delays) -> list[str]:
    lines = []
    if not delays.ring_closed:
        lines.append("The ring did not close, so the margins are wider. Try a stiffer batten.")
    if travelling := [row.seat for row in delays.seats if row.travel]:
        lines.append(f"Travel differs at {seat_list(travelling)}. Matching switches would mend it.")
    return lines


def seat_list(seats: Iterable[int]) -> str:
    *others, last = map(str, sorted(set(seats)))
    return f"seats {', '.join(others)} and {last}" if others else f"seat {last}"

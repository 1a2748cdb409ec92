"""Runs every check on a design, and refuses one that fails with the figures that would make it pass.

Each check lists the figures that can cure it. A cure is found by trying values, and later checks run on the cured
design. So the builder is given one list of changes that is known to pass, and no advice can undo other advice.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from hardware.generator import fit_checks as fit
from hardware.generator.circuit_checks import circuit_faults, lamp_brightness
from hardware.generator.design import Design
from hardware.generator.dimensions import Dimensions
from hardware.generator.shapes import mm
from hardware.generator.table_layout import SEATS_DEG, Table
from ratscrew.errors import RatscrewError

FAULTS_SHOWN = 10
MOST_CHANGES = 20
Check = Callable[[Design], Iterator[str]]


@dataclass(frozen=True)
class Mend:
    """A figure in dimensions.toml that may be moved towards a limit, in steps."""

    key: str
    limit: float
    step: float
    first: str = ""  # what the builder must do for the new figure to be true
    index: int | None = None  # for a figure that is one of a list

    def figure(self, d: Dimensions) -> float | tuple[float, ...]:
        section, name = self.key.split(".")
        found: float | tuple[float, ...] = getattr(getattr(d, section), name)
        return found

    def applied(self, d: Dimensions, value: float) -> Dimensions:
        (section, name), old = self.key.split("."), self.figure(d)
        new = (
            tuple(value if n == self.index else each for n, each in enumerate(old)) if isinstance(old, tuple) else value
        )
        return replace(d, **{section: replace(getattr(d, section), **{name: new})})

    def values(self, d: Dimensions) -> list[float]:
        """Whole steps from the present figure to the limit, nearest first."""
        old = self.figure(d)
        now = old[self.index or 0] if isinstance(old, tuple) else old
        step = math.copysign(self.step, self.limit - now)
        return [round(n * step, 2) + 0.0 for n in range(math.floor(now / step) + 1, round(self.limit / step) + 1)]

    def advice(self, d: Dimensions) -> str:
        new = self.figure(d)
        written = f"[{', '.join(map(mm, new))}]" if isinstance(new, tuple) else mm(new)
        return f"{self.first}, and set {self.key} to {written}" if self.first else f"Set {self.key} to {written}"


def _at_every_table(check: Callable[[Table], Iterator[str]]) -> Check:
    return lambda made: (fault for seats in reversed(SEATS_DEG) for fault in check(made.table(seats)))


def _picture(axis: int) -> tuple[Check, list[Mend]]:
    mends = [
        Mend("screen.picture_offset_mm", 0, 0.1, REMEASURE, axis),
        Mend("screen.size_mm", 400, 0.5, REMEASURE, axis),
    ]
    return lambda made: fit.picture_faults(made.dimensions, axis), mends


def _hole(button: str) -> tuple[Check, list[Mend]]:
    mend = Mend(f"{button}.hole_mm", 1, 0.1, "Measure the button again")
    return lambda made: fit.hole_faults(made.dimensions, button), [mend]


REMEASURE = "Measure the screen again or use another"
FURTHER = Mend("table.slap_from_centre_mm", 450, 10)
WIDER_POD, LONGER_POD = Mend("pod.width_mm", 220, 2), Mend("pod.nose_mm", 90, 2)
LESS_SLANT = Mend("hand.slant_deg", 0, 1, "Ask players to strike straighter")
CUSHION = Mend("eyes.child_mm", 600, 10, "Seat the child higher", 1)
EYES = [CUSHION] + [Mend(f"eyes.{who}_adult_mm", 800, 10, "Sit higher", 1) for who in ("leaning", "upright")]

# The bought parts come first, then the case that holds them, then the table that it stands on.
CHECKS: list[tuple[Check, list[Mend]]] = [
    *map(_hole, ("slap", "flip", "hub_button")),
    _picture(0),
    _picture(1),
    (lambda made: fit.ear_faults(made.dimensions), [Mend("screen.holes_mm", 40, 0.5, REMEASURE, 0)]),
    (lambda made: fit.ear_length_faults(made.dimensions), [Mend("screen.holes_mm", 400, 0.5, REMEASURE, 1)]),
    (
        lambda made: fit.hub_faults(made.hub),
        [
            Mend("screen.usb_at_mm", 0, 1, REMEASURE),
            Mend("screen.hdmi_at_mm", 45, 1, REMEASURE),
            Mend("plugs.screen_hdmi_mm", 16, 1, "Use a narrower plug", 1),
            Mend("plugs.screen_usb_mm", 8, 1, "Use a narrower plug", 1),
            Mend("hub_button.body_mm", 18, 1, "Use smaller start and power buttons"),
            Mend("hub_button.hole_mm", 16, 1, "Use smaller start and power buttons"),
            Mend("speaker.size_mm", 60, 1, "Use a shorter speaker", 0),
        ],
    ),
    (lambda made: fit.peg_faults(made.pod), [Mend("slap.peg_spacing_mm", 150, 1, "Cut the pegs off the button")]),
    (lambda made: fit.plate_faults(made.pod), [Mend("pod.plate_mm", 15, 0.3)]),
    (lambda made: fit.heel_faults(made.pod), [Mend("slap.depth_mm", 150, 1, "Make the collar taller")]),
    (lambda made: fit.slide_faults(made.pod), [Mend("hand.grip", 1, 0.05, "Use feet with more grip"), LESS_SLANT]),
    (lambda made: fit.tip_faults(made.pod, "slap"), [WIDER_POD, LESS_SLANT]),
    (lambda made: fit.tip_faults(made.pod, "flip"), [LONGER_POD, WIDER_POD, LESS_SLANT]),
    (
        lambda made: fit.pod_faults(made.pod),
        [WIDER_POD, LONGER_POD, Mend("flip.body_mm", 26, 1, "Use a smaller flip button")],
    ),
    (
        lambda made: fit.batten_faults(made.pod),
        [Mend("batten.length_mm", 500, 10), Mend("slap.height_mm", 60, 1, "Use slap buttons whose caps stand higher")],
    ),
    (
        lambda made: fit.bed_faults(made.printed, made.dimensions.printing.bed_mm),
        [Mend("printing.bed_mm", 500, 5, "Use a larger printer or a print service")],
    ),
    (lambda made: (fault for name, solid in made.printed.items() for fault in fit.printable(name, solid)), []),
    (_at_every_table(fit.rim_sight_faults), [Mend("hub_button.height_mm", 3, 1, "Use a lower start button"), *EYES]),
    (_at_every_table(fit.hand_faults), [FURTHER]),
    (_at_every_table(fit.adult_sight_faults), [FURTHER, *EYES[1:]]),
    (_at_every_table(fit.child_sight_faults), [Mend("table.child_slap_from_centre_mm", 450, 10), FURTHER, CUSHION]),
    (_at_every_table(fit.lead_faults), [Mend("table.lead_mm", 3000, 500, "Use longer leads")]),
]


def _least_change(made: Design, check: Check, mend: Mend) -> Design | None:
    """The design with the figure moved just far enough to pass the check, or None if moving it does not help."""

    def tried(value: float) -> Design | None:
        changed = Design(mend.applied(made.dimensions, value), made.pins)
        return None if any(check(changed)) else changed

    values = mend.values(made.dimensions)
    best = tried(values[-1]) if values else None
    fails, passes = -1, len(values) - 1
    while best and passes - fails > 1:
        middle = (fails + passes) // 2
        if found := tried(values[middle]):
            best, passes = found, middle
        else:
            fails = middle
    return best


def _cure(made: Design, check: Check, mends: list[Mend]) -> tuple[Design, str] | None:
    for mend in mends:
        if cured := _least_change(made, check, mend):
            return cured, mend.advice(cured.dimensions)
    return None


def fit_advice(made: Design) -> list[str]:
    """A line for each thing that is wrong with the case or the table, with its cure. Empty if all is well."""
    lines: list[str] = []
    while len(lines) < MOST_CHANGES:
        # A cure may upset a check that has already passed, so each round starts from the first.
        failed = next(((fault, check, mends) for check, mends in CHECKS for fault in check(made)), None)
        if failed is None:
            break
        fault, check, mends = failed
        if not (cure := _cure(made, check, mends)):
            return [*lines, f"{fault}. No one figure cures that: check those parts' figures, or use the named parts"]
        made, advice = cure
        lines.append(f"{fault}. {advice}")
    return lines


def check_design(made: Design) -> None:
    d = made.dimensions
    circuits = made.pi, made.pico, made.board
    faults = [f"{c.host.name} wiring: {fault}" for c in circuits for fault in circuit_faults(c, d.current)]
    faults = list(dict.fromkeys([*faults, *lamp_brightness(made.pi, d.lamp)]))
    if len(faults) > FAULTS_SHOWN:
        faults[FAULTS_SHOWN:] = [f"And {len(faults) - FAULTS_SHOWN} more"]
    if lines := [f"  {fault}." for fault in (*faults, *fit_advice(made))]:
        mend = "Make these changes in hardware/dimensions.toml, in this order:"
        raise RatscrewError("this design cannot be built", "\n".join([mend, *lines]))

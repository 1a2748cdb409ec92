"""The schematic: one of each kind of channel. The wire table repeats them for every seat."""

# Some of schemdraw's elements have no type hints.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable

import schemdraw
from schemdraw import elements as e

from hardware.generator.circuit import Circuit, ohms
from hardware.generator.dimensions import Values
from hardware.generator.pictures.canvas import Canvas
from hardware.generator.style import CARD, FAINT, INK, RULE

CARD_SIZE = (700, 470)
UNIT_PX = 48


def _filter(d: schemdraw.Drawing, values: Values, refs: tuple[str, str, str], pull_up_ohms: float) -> None:
    """Ends at (7, 0), where the button or sensor goes on."""
    d += e.Dot(open=True).at((0, 0)).label("GPIO", "left")
    d += e.Line().at((0, 0)).to((2, 0)).dot()
    d += e.Capacitor().at((2, 0)).to((2, -2.4)).label(f"{refs[0]}\n{values.filter_nf:g} nF", "top")
    d += e.Ground()
    d += e.Resistor().at((2, 0)).to((5.5, 0)).label(f"{refs[1]}\n{ohms(values.series_ohms)}").dot()
    d += e.Resistor().at((5.5, 0)).to((5.5, 2.4)).label(f"{refs[2]}\n{ohms(pull_up_ohms)}", "bottom")
    d += e.Vdd().label("3.3 V")
    d += e.Line().at((5.5, 0)).to((8, 0))


def _button(d: schemdraw.Drawing, values: Values) -> None:
    _filter(d, values, ("C1", "R201", "R101"), values.pull_up_ohms)
    d += e.Button().at((8, 0)).to((8, -2.4)).label("SW1", "top")
    d += e.Ground()


def _sensor(d: schemdraw.Drawing, values: Values) -> None:
    _filter(d, values, ("C22", "R222", "R122"), values.sensor_pull_up_ohms)
    d += e.Line().at((8, 0)).to((8, -0.5))
    sensor = d.add(e.NpnPhoto().right().anchor("collector").at((8, -0.5)).label("Q1", "right"))
    d += e.Line().at(sensor.absanchors["emitter"]).to((8, -2.4))
    d += e.Ground()


def _lamp(d: schemdraw.Drawing, values: Values) -> None:
    d += e.Dot(open=True).at((0, -1)).label("GPIO", "left")
    d += e.Line().at((0, -1)).to((2, -1)).label("pin 1")
    outline = [(2, 0.2), (5.5, 0.2), (5.5, -1.8), (2, -1.8)]
    for start, end in zip(outline, [*outline[1:], outline[0]], strict=True):
        d += e.Line().at(start).to(end)
    d += e.Label().at((3.75, -0.9)).label("U1\nTBD62083A")
    d += e.Line().at((3.75, -1.8)).to((3.75, -2.5)).label("pin 9", "bottom")
    d += e.Ground()
    d += e.Line().at((5.5, -1)).to((8, -1)).label("pin 18")
    d += e.Line().at((8, -1)).to((8, 0))
    d += e.LED().at((8, 2.4)).to((8, 0)).label("LP1, with its\nown resistor", "bottom")
    d += e.Fuse().at((8, 2.4)).to((3, 2.4)).label(f"F1, {values.fuse_ma:g} mA", "top")
    d += e.Vdd().at((3, 2.4)).label(f"{values.lamp_volts} V")


def _self_test(d: schemdraw.Drawing, values: Values) -> None:
    d += e.Dot(open=True).at((0, 2)).label("test\nGPIO", "left")
    d += e.Resistor().at((0, 2)).to((3, 2)).label(f"R301\n{ohms(values.test_ohms)}").dot()
    for seat, y in ((1, 2), (2, 0.6)):
        d += e.Switch().at((3, y)).to((6, y)).label(f"JP{seat}")
        d += e.Dot(open=True).label(f"seat {seat} slap GPIO", "right")
    d += e.Line().at((3, 2)).to((3, 0.6)).dot()
    d += e.Line(ls=":").at((3, 0.6)).to((3, -0.6)).label("and so on", "bottom")
    d += e.Dot(open=True).at((0, -2.4)).label("power\nGPIO", "left")
    d += e.Button().at((0, -2.4)).to((6, -2.4)).label("SW23")
    d += e.Ground()


_CARDS: tuple[tuple[str, str, Callable[[schemdraw.Drawing, Values], None]], ...] = (
    ("Button input", "One for each button, on its NO and COM tabs. Pressed reads low.", _button),
    ("Lamp driver", "Seat 2 uses pins 2 and 17, and so on. One fuse feeds every lamp.", _lamp),
    ("Light sensor", "Optional. It reads low, like a pressed button, while it sees light.", _sensor),
    ("Self-test and power button", "Optional, Pi only. Take the jumper caps off to play.", _self_test),
)


def schematic(circuit: Circuit) -> Canvas:
    canvas = Canvas(1520, 1160)
    canvas.heading("Schematic", "The same for the Pi and the Pico. Part numbers are those of seat 1 in the wire table.")
    width, height = CARD_SIZE
    for index, (title, note, draw) in enumerate(_CARDS):
        left, bottom = 48 + index % 2 * (width + 24), 44 + (1 - index // 2) * (height + 24)
        canvas.box((left + width / 2, bottom + height / 2), CARD_SIZE, CARD, RULE, 14)
        canvas.text((left + 24, bottom + height - 36), title, 32, font="title")
        canvas.text((left + 24, bottom + 28), note, 20, FAINT)
        axes = canvas.figure.add_axes(
            (left / canvas.width, bottom / canvas.height, width / canvas.width, height / canvas.height)
        )
        drawing = schemdraw.Drawing(show=False, fontsize=19, lw=2.2, color=INK, font="DejaVu Sans")
        draw(drawing, circuit.values)
        drawing.draw(show=False, canvas=axes)
        axes.set(xlim=(-2.6, width / UNIT_PX - 2.6), ylim=(-4.9, height / UNIT_PX - 4.9))
        axes.set_axis_off()
    return canvas

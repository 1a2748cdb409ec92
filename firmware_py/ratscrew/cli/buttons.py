"""`ratscrew buttons`: lists edges and presses live, to check the wiring."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ratscrew.cli.common import input_options, print_json
from ratscrew.errors import RatscrewError

if TYPE_CHECKING:
    from ratscrew.box.service.button_log import ButtonLog, ButtonLogEntry
    from ratscrew.inputs.input_group import InputGroup
    from ratscrew.inputs.signals import Button

_ROW = "{:>12}  {:<12}  {:>3}  {:>10}  {}"
_USB_ROW = "{:>12}  {:<12}  {:<12}  {}"


@click.command()
@input_options
@click.option("--learn", is_flag=True, help="Set up any buttons by pressing each in turn, and save them.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each press.")
def command(mock: bool, gpio: bool, serial: str | None, pins: Path | None, learn: bool, as_json: bool) -> None:
    """Show every edge and press as it happens, until Ctrl-C. Or, with --learn, set buttons up."""
    from contextlib import closing

    from ratscrew.box.input_choice import InputChoice, open_buttons
    from ratscrew.box.service.button_log import ButtonLog
    from ratscrew.clock import MS, RealClock
    from ratscrew.inputs.input_group import InputGroup
    from ratscrew.storage.calibration import load_tuning

    if learn:
        if pins or as_json:
            raise RatscrewError(
                "--learn saves into the data folder, and prints no JSON", "Leave out --pins and --json."
            )
        from ratscrew.cli.learn import learn_buttons

        learn_buttons(InputChoice(mock, gpio, serial, lamps=False))
        return
    warn = partial(click.echo, err=True)

    def begin(input_group: InputGroup, usb: "Mapping[Button, str]") -> ButtonLog:
        warn("Press any button. Ctrl-C leaves.")
        if usb and not as_json:
            click.echo(_USB_ROW.format("Time, ms", "Button", "Input", "Event"))
        elif not as_json:
            numbering = "GP" if serial is not None else "BCM"
            click.echo(_ROW.format("Time, ms", "Button", numbering, "Header pin", "Event"))
        return ButtonLog(input_group, _write_json if as_json else _write_text, warn, usb)

    clock = RealClock()
    choice = InputChoice(mock, gpio, serial, pins)
    source = open_buttons(choice, clock)
    if source is None:
        if pins:
            choice.pin_map()
            warn("Keys are always on the standard pins. The pin map is sound, and is used with --gpio.")
        _in_window(begin)
        return
    loaded = load_tuning(source)
    with closing(InputGroup(clock, source, tuning=loaded.tuning)) as input_group:
        if loaded.notice:
            warn(loaded.notice)
        log = begin(input_group, {})
        while True:
            log.step(input_group.poll())
            input_group.light(log.lamps())
            clock.sleep(MS)


def _in_window(begin: Callable[["InputGroup", "Mapping[Button, str]"], "ButtonLog"]) -> None:
    from ratscrew.box.app import NoScreenError, open_app
    from ratscrew.box.input_choice import InputChoice

    try:
        with open_app(InputChoice(mock=True), record=False) as app:
            devices = app.box.controls.devices
            keys = devices.keys
            on_keys = {button: key for button, key in keys.keys.items() if button not in keys.pads.learnt_buttons}
            inputs = dict.fromkeys(keys.wiring, "pad") | {button: keys.label(key) for button, key in on_keys.items()}
            app.run(begin(devices.input_group, inputs if keys.usb_buttons else {}))
    except NoScreenError:
        raise RatscrewError(
            "keys need a window, and there is no screen", "Run this on a desktop, or give --gpio or --serial."
        ) from None


def _write_text(entry: "ButtonLogEntry") -> None:
    row = (_USB_ROW if entry.usb else _ROW).format(f"{entry.at_ms:.3f}", str(entry.button), *entry.where, entry.what)
    click.secho(row, bold=entry.pressed, dim=not entry.pressed)


def _write_json(entry: "ButtonLogEntry") -> None:
    if entry.pressed:
        role, seat = entry.button
        print_json(
            {"role": role, "seat": seat, "gpio": entry.gpio, "header_pin": entry.header_pin, "at_ms": entry.at_ms}
        )

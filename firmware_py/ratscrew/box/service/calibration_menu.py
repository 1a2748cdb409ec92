"""The way into calibration: every step or one, for the box's buttons or USB ones, and what a laptop can try."""

from collections.abc import Callable
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.menus import Item, MenuMode, Page, confirm
from ratscrew.box.mode import Mode, Next
from ratscrew.box.service.adopt_wiring import own_buttons, usb_buttons
from ratscrew.box.service.calibrate import CalibrateMode, SimulatedCalibrateMode
from ratscrew.box.service.key_test import key_test
from ratscrew.box.service.learn_buttons import LearnMode
from ratscrew.calibration.button_set import ButtonSet
from ratscrew.calibration.prompts import Step
from ratscrew.devices.key_map import STANDARD_KEYS, KeyMap
from ratscrew.language import tr, translatable
from ratscrew.storage.keys_file import save_keys
from ratscrew_display.scene import Notice

_STEPS = {
    None: (
        translatable("Every step"),
        translatable("About a minute, or six if the slap buttons are of different makes"),
    ),
    Step.BUTTONS: (translatable("Each button"), translatable("Bounce and faults")),
    Step.SEATS: (translatable("Seat against seat"), translatable("With a batten across two slap buttons")),
    Step.SCREEN: (translatable("Screen lag"), translatable("Measured with the light sensor, or chosen")),
    Step.SELF_TEST: (
        translatable("Self-test"),
        translatable("How finely this Pi tells time. It says when to fit the caps."),
    ),
}


def main_buttons(controls: Controls) -> ButtonSet:
    """The box's own buttons or, on a laptop, the USB ones. There may be none."""
    return own_buttons(controls.devices.input_group) if controls.devices.wired else usb_buttons(controls.devices.keys)


def calibrate(
    controls: Controls,
    buttons: ButtonSet,
    then: Next,
    thorough: bool = False,
    only: Step | None = None,
    on_screen: bool = True,
) -> CalibrateMode:
    def leave() -> Mode:
        controls.devices.load_calibration()
        return then()

    return CalibrateMode(controls.devices.input_group, buttons, leave, controls.one_button, thorough, only, on_screen)


def open_calibration(controls: Controls, then: Next, thorough: bool = False) -> Mode:
    if controls.devices.wired:
        return _steps_menu(controls, partial(own_buttons, controls.devices.input_group), then, thorough)

    def time_buttons() -> Mode:
        if not controls.devices.keys.usb_buttons:
            return menu.again()
        return _steps_menu(controls, partial(usb_buttons, controls.devices.keys), menu.again, thorough)

    usb = Item(
        tr("Time USB buttons"),
        lambda: time_buttons() if controls.devices.keys.usb_buttons else LearnMode(controls, time_buttons),
        note=tr("An arcade encoder or quiz buzzers. They are set up first, if they are new."),
    )
    items = [
        Item(
            tr("Watch simulated buttons"),
            lambda: SimulatedCalibrateMode(controls.devices.input_group, menu.again, thorough),
            note=tr("See how a box is calibrated. Nothing is saved."),
        ),
        Item(tr("Test the keys"), lambda: key_test(controls, menu.again), note=tr("Find keys that block each other")),
        Item(
            tr("Change keys"),
            lambda: LearnMode(controls, menu.again),
            note=tr("Press the key that you want for each button"),
        ),
        usb,
        Item(
            tr("Use the standard keys"),
            lambda: _standard_keys(controls, menu.again),
            note=tr("And forget any USB buttons"),
        ),
        Item(tr("Leave"), then),
    ]
    menu: MenuMode = MenuMode(controls, tr("Calibrate"), lambda: items, then, settle_ns=0)
    if controls.devices.keys.usb_buttons:
        menu.cursor.row = items.index(usb)
    return menu


def _standard_keys(controls: Controls, back: Next) -> Mode:
    def reset() -> Mode:
        keys, standard = controls.devices.keys, KeyMap(STANDARD_KEYS, True)
        if why_not := save_keys(standard):
            return Page(controls, Notice(tr("Not saved"), (why_not,), "warn"), back)
        keys.use(standard)
        controls.devices.load_calibration()
        return back()

    return confirm(controls, tr("Forget your own keys and USB buttons?"), tr("Yes, forget them"), reset, back)


def _steps_menu(controls: Controls, find: Callable[[], ButtonSet], then: Next, thorough: bool) -> Mode:
    def run(buttons: ButtonSet, step: Step | None) -> Mode:
        def back() -> Mode:
            menu.title = tr("Calibration saved") if mode.procedure.saved else tr("Calibrate")
            if mode.procedure.saved:  # so that one more slap leaves, and does not begin it all again
                menu.cursor.row = len(items()) - 1
            return menu.again()

        mode = calibrate(controls, buttons, back, thorough, step)
        return mode

    def items() -> list[Item]:
        buttons = find()  # afresh, since calibration may have adopted other wiring
        rows = [
            Item(tr(label), partial(run, buttons, step), note=tr(note))
            for step, (label, note) in _STEPS.items()
            if step is not Step.SELF_TEST
            or CalibrateMode.test_output(controls.devices.input_group, buttons) is not None
        ]
        if controls.devices.keys.usb_buttons and not buttons.usb:
            usb = partial(_steps_menu, controls, partial(usb_buttons, controls.devices.keys), menu.again, thorough)
            rows.append(Item(tr("USB buttons"), usb, note=tr("These are calibrated apart from the box's own")))
        return [*rows, Item(tr("Leave"), then)]

    menu: MenuMode = MenuMode(controls, tr("Calibrate"), items, then)
    return menu

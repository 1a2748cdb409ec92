"""The legend: a screen's actions, each under the name of what the people at this table would press for it."""

from collections.abc import Collection

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import SEAT_BUTTONS, Act
from ratscrew.box.menu_navigation import menu_keys
from ratscrew.box.mode import Action, Keyboard, Mode
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.language import tr, translatable
from ratscrew_display.scene import Hint

_KEYS = {
    Act.ENTER: translatable("ENTER"),
    Act.BACK: translatable("ESC"),
    Act.ERASE: translatable("BACKSPACE"),
    Act.TYPE: translatable("A-Z"),
}
_ARROWS = {"↑ ↓": {Act.UP, Act.DOWN}, "← →": {Act.LEFT, Act.RIGHT}}
_BUTTONS = (*SEAT_BUTTONS, Act.START, Act.HOLD_START, Act.FLIP, Act.SLAP)


def legend(mode: Mode, controls: Controls) -> list[tuple[Hint, Action]]:
    """Each entry of a mode's legend, with the action that it stands for.

    An action is left out only if this table has nothing to press for it, or if the seats' own panels explain it.
    """
    keyboard = mode.keyboard()
    named = [(_name(action, keyboard, controls), action) for action in mode.actions() if action.words]
    return [(Hint(name, action.words), action) for name, action in named if name or not action.acts]


def _name(action: Action, keyboard: Keyboard, controls: Controls) -> str:
    """Name an action's first button. At a keyboard, name its first key, and any seat's key that does the same."""
    if Act.ANY_SLAP in action.acts:
        return tr("ANY SLAP")
    buttons = [act for act in action.acts if act in _BUTTONS]
    if keyboard is Keyboard.TEXT:
        return _key(action, _ARROWS)
    # In play, Escape is the way out of a laptop's game even for someone on a gamepad.
    if not (controls.at_keyboard or (keyboard is Keyboard.PLAY and controls.machine.has_keyboard)):
        return _button(buttons[0], action, controls) if buttons else ""
    in_menus = menu_keys(controls)
    if key := _key(action, [pair for pair, acts in _ARROWS.items() if acts <= set(in_menus.values())]):
        also = [_button(act, action, controls) for act in buttons if act in SEAT_BUTTONS]
        return " / ".join([key, *also[:1]])
    if keyboard is not Keyboard.PLAY and controls.devices.keys.keys.get(START) in in_menus:
        buttons = [act for act in buttons if act is not Act.START]  # the menu has taken start's key
    return _button(buttons[0], action, controls) if buttons else ""


def _key(action: Action, arrows: Collection[str]) -> str:
    """Name an action's first key. `arrows` has the pairs of arrows that may be named."""
    for act in action.acts:
        if act in _KEYS:
            return tr(_KEYS[act])
        for pair in arrows:
            if act in _ARROWS[pair]:
                return pair
    return ""


def _button(act: Act, action: Action, controls: Controls) -> str:
    seat = controls.people.host or 1
    if act in (Act.START, Act.HOLD_START):
        start = controls.key_name(START) or tr("START")
        return start if act is Act.START else tr("HOLD {button}", button=start)
    one_button = seat in controls.one_button if action.one_button is None else action.one_button
    if act in SEAT_BUTTONS and one_button:
        return tr("TAP") if act is Act.MOVE else tr("HOLD")
    role = Role.FLIP if act in (Act.MOVE, Act.FLIP) else Role.SLAP
    own_key = controls.key_name(Button(role, seat)) if len(controls.people) <= 1 else ""
    return own_key or (tr("FLIP") if role is Role.FLIP else tr("SLAP"))

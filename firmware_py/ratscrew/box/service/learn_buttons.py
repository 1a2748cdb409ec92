"""Setting up any buttons by pressing them: the Pi's pins, keys, and USB encoders, buzzers and pads."""

from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.menus import Cursor, Item
from ratscrew.box.mode import START_OR_ENTER, Action, Keyboard, Mode, Next
from ratscrew.clock import MS, SECOND
from ratscrew.devices import learning
from ratscrew.devices.learning import OnKey, OnPad, OnPin, PinWatcher, Source
from ratscrew.devices.pin_map import WIRED_SEATS, PinMap
from ratscrew.devices.pins import Pins
from ratscrew.inputs.button_names import button_phrase, key_title
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.language import tr
from ratscrew.seats import SEATS
from ratscrew.storage.keys_file import save_keys
from ratscrew.storage.pin_map_file import save_pin_map
from ratscrew_display.scene import Cue, Guide, Tone, Wiring

STEPS = (START, *(Button(role, seat) for seat in SEATS for role in (Role.SLAP, Role.FLIP)))
HOLD_NS = SECOND
BOUNCE_NS = 100 * MS
ABANDONED_NS = 120 * SECOND
_ENTER = (OnKey("return"), OnKey("enter"))
_UNFIT = (OnKey("caps lock"), OnKey("numlock"), OnKey("scroll lock"))  # they may send no release


class LearnMode(Mode):
    """Asks for start, and then for each seat's slap and flip. Nothing changes until the owner chooses Save.

    Start comes first because from then on it skips, and holding it goes back. Meanwhile no pin is an output.
    `pin_map` is the one in use, if the pins were opened without its lamps.
    """

    def __init__(self, controls: Controls, then: Next, pin_map: PinMap | None = None) -> None:
        super().__init__()
        self.saved = False
        self.learnt: dict[Button, Source] = {}
        self._devices, self._keys, self._then = controls.devices, controls.devices.keys, then
        self._controls = controls
        self._number = 0  # of the step
        self._reviewing = False
        self._remark = ""
        self._cursor = Cursor(self._answers, self.cues)
        self._now_ns = self._touched_ns = controls.clock.now_ns()
        self._down: tuple[Source, int] | None = None  # the first of whatever is held, and since when
        wired = self._devices.wired
        self._pins = wired if isinstance(wired, Pins) else None
        self._pin_map = pin_map or (self._pins.pin_map if self._pins else PinMap(()))
        self._on_board = wired and not self._pins  # whose pins are fixed, so its start button is the way out
        self._watcher = PinWatcher(self._now_ns)
        if self._pins:
            self._pins.listen()
            self._devices.input_group.restart()

    @property
    def _waking(self) -> bool:
        return bool(self._pins) and not self._watcher.ready

    def step(self, intake: Intake) -> Mode | None:
        self._now_ns, was_waking = intake.now_ns, self._waking
        try:
            for source, down in self._heard():
                if mode := self._hear(source, down):
                    return mode
        except Exception:
            self._restore()
            raise
        if self._on_board and any(press.button == START for press in intake.presses):
            return self._leave()
        self.changed |= was_waking != self._waking
        if self._down:
            source, since_ns = self._down
            if source == self.learnt.get(START) and self._now_ns - since_ns >= HOLD_NS:
                self._down = None
                self._redo()
            elif self._now_ns - since_ns >= learning.LONGEST_PRESS_NS:
                self._down, self.changed = None, True
                self._remark = tr("{button} stayed down. Press the button and let it go.", button=self._label(source))
        return self._leave() if self._now_ns - self._touched_ns > ABANDONED_NS else self

    def _heard(self) -> list[tuple[Source, bool]]:
        heard: list[tuple[Source, bool]] = []
        for (name, number), down in self._keys.overhear():
            if number is None:
                heard.append((OnKey(name), down))
            elif pad := self._keys.pads.plugged.get(number):
                heard.append((OnPad(pad.model, pad.twin, pad.name, name), down))
        return [*heard, *(self._watcher.read(self._pins.low_pins(), self._now_ns) if self._pins else ())]

    def _hear(self, source: Source, down: bool) -> Mode | None:
        """A press counts when it is let go. Some triggers report as two controls, and the first is taken."""
        if down and not self._down and self._now_ns - self._touched_ns >= BOUNCE_NS:
            self._down = source, self._now_ns
        if down or not self._down or self._down[0] != source:
            return None
        self._down, self._touched_ns, self._remark, self.changed = None, self._now_ns, "", True
        known = next((button for button, each in self.learnt.items() if each == source), None)
        if source == OnKey("escape"):
            return self._leave()
        if source == OnKey("backspace"):
            self._redo()
        elif self._reviewing:
            moves = known and known != START and (known.role is Role.FLIP or not self._has_flips)
            return self._cursor.act(Gesture(Act.MOVE if moves else Act.CHOOSE)) if known else None
        elif known == START or (source in _ENTER and self._number):
            self._skip()
        elif (
            remark := tr("That is already {button}.", button=button_phrase(known)) if known else self._objection(source)
        ):
            self._remark = remark
            self.cues.append(Cue("false"))
        else:
            self.learnt[STEPS[self._number]] = OnKey("return") if source in _ENTER else source
            self.cues.append(Cue("choose", STEPS[self._number].seat))
            self._go_to(self._number + 1)
        return None

    def _objection(self, source: Source) -> str:
        role, seat = STEPS[self._number]
        if source in _UNFIT:
            return tr("That key cannot be used. Try another.")
        if isinstance(source, OnPin) and seat > WIRED_SEATS:
            return tr("The Pi's pins take {count} seats. Use a key or a USB button.", count=WIRED_SEATS)
        slap = self.learnt.get(Button(Role.SLAP, seat))
        if isinstance(source, OnPin) and role is Role.FLIP and not isinstance(slap, OnPin):
            return tr("A flip button can be on the Pi's pins only if its slap button is.")
        return ""

    @property
    def _has_flips(self) -> bool:
        return any(button.role is Role.FLIP for button in self.learnt)

    def _go_to(self, number: int) -> None:
        self._number, self._reviewing, self._cursor.row, self.changed = number, number >= len(STEPS), 0, True

    def _skip(self) -> None:
        self.cues.append(Cue("move"))
        if STEPS[self._number].role is Role.FLIP:
            self._go_to(self._number + 1)
        else:
            self._reviewing, self._cursor.row = True, 0

    def _redo(self) -> None:
        self.cues.append(Cue("move"))
        self._remark, number = "", max(self._number - 1, 0)
        if STEPS[number].role is Role.FLIP and Button(Role.SLAP, STEPS[number].seat) not in self.learnt:
            number -= 1
        self.learnt.pop(STEPS[number], None)
        self._go_to(number)

    def _answers(self) -> list[Item]:
        answers = [Item(tr("Save"), self._save)] if len(self.learnt) > 1 else []
        if self._number < len(STEPS):
            seat = STEPS[self._number].seat
            answers.append(Item(tr("Add seat {seat}", seat=seat), partial(self._go_to, self._number)))
            if self._number + 2 < len(STEPS):
                answers.append(Item(tr("Skip to seat {seat}", seat=seat + 1), partial(self._go_to, self._number + 2)))
        return [*answers, Item(tr("Redo the last button"), self._redo), Item(tr("Leave without saving"), self._leave)]

    def _save(self) -> Mode | None:
        key_map = learning.learnt_key_map(self.learnt, self._keys.keys)
        pin_map = learning.learnt_pin_map(self.learnt, self._pin_map)
        self._remark = save_keys(key_map) or (save_pin_map(pin_map) if pin_map else "")
        if self._remark:
            return None
        self._keys.use(key_map, [twin for _, twin in learning.pads_of(self.learnt)])
        self.saved = True
        return self._leave(pin_map)

    def _leave(self, pin_map: PinMap | None = None) -> Mode:
        self._restore(pin_map)
        return self._then()

    def _restore(self, pin_map: PinMap | None = None) -> None:
        if self._pins:
            self._pins.rewire(pin_map or self._pins.pin_map)
            self._devices.input_group.restart()
        self._devices.load_calibration()

    def keyboard(self) -> Keyboard:
        return Keyboard.MENU if self._reviewing else Keyboard.PLAY

    def steer(self, gesture: Gesture) -> Mode | None:
        if gesture.act is Act.SEAT and (key := OnKey(str(gesture.seat))) in self.learnt.values():
            return self._hear(key, True) or self._hear(key, False)  # a keyboard encoder's start button sends 1
        self._touched_ns = self._now_ns
        return super().steer(gesture)

    def _label(self, source: Source) -> str:
        match source:
            case OnKey(place):
                return key_title(self._keys.label(place))
            case OnPin(gpio, normally_closed):
                return f"GPIO {gpio}, NC" if normally_closed else f"GPIO {gpio}"
        pads = learning.pads_of({**self.learnt, Button(Role.SENSOR): source})
        return f"USB {pads.index((source.model, source.twin)) + 1}, {source.control}"

    def scene(self) -> Guide:
        if self._waking:
            return Guide(tr("Hands off"), (tr("Touch nothing for a moment, while the box listens to its pins."),))
        asked = None if self._reviewing else STEPS[self._number]
        labels = {button: self._label(source) for button, source in self.learnt.items()}
        seats = range(1, max(2, *(button.seat for button in (*labels, asked or START))) + 1)
        rows = tuple(tuple(labels.get(Button(role, s), "") for role in (Role.SLAP, Role.FLIP)) for s in seats)
        picture = Wiring(labels.get(START, ""), rows, asked and (asked.seat, asked.role is Role.FLIP))
        lines = (self._remark,) if self._remark else self._advice(asked)
        title = tr("Press {button}", button=button_phrase(asked)) if asked else tr("Is that everyone?")
        choices = () if asked else tuple(item.label for item in self._answers())
        tone: Tone = "warn" if self._remark else "plain"
        return Guide(title, lines, picture, choices=choices, cursor=self._cursor.row, tone=tone)

    def _advice(self, asked: Button | None) -> tuple[str, ...]:
        if asked is None:
            pin_map = learning.learnt_pin_map(self.learnt, self._pin_map)
            if pin_map and self._pin_map.lamps and not pin_map.lamps:
                return (
                    tr("This is not the standard wiring, so no pin will be used as a lamp. Name yours in pins.toml."),
                )
            if self._keys.key_map.pads and not learning.pads_of(self.learnt):
                return (tr("Saving forgets the USB buttons that were set up before."),)
            return (tr("Nothing changes until you save."),)
        if asked == START:
            if self._pins:
                kinds = tr("It can be an arcade button, a key, or a button on a USB encoder, buzzer or gamepad.")
            else:
                kinds = tr("It can be a key, or a button on a USB encoder, buzzer or gamepad.")
            if self._on_board:
                return kinds, tr("The timing board's own buttons are fixed. Its start button leaves.")
            return kinds, tr("If you have no start button, press Enter.")
        if asked.role is Role.FLIP:
            return tr("This one lays a card."), tr(
                "If the seat has only one button, skip this: its cards are laid for it."
            )
        done = (
            tr("If there are no more seats, press start.")
            if asked.seat > 1
            else tr("Several seats may share one device.")
        )
        return tr("This is the big one. Seats go clockwise."), done

    def actions(self) -> list[Action]:
        """While this screen is up the buttons press nothing, so `_hear` works out which of these each one means."""
        stop = Action(tr("Leave") if self._reviewing else tr("Stop"), (Act.BACK,), self._leave)
        if self._reviewing:
            by_buttons = () if self._controls.at_keyboard else (Act.MOVE,)
            moves, act = (Act.UP, Act.DOWN, Act.SCROLL, Act.POINT, *by_buttons), self._cursor.act
            move = Action(tr("Move"), moves, handle=act, one_button=not self._has_flips)
            return [move, Action(tr("Choose"), START_OR_ENTER, handle=act), stop]
        if not self._number:
            return [stop]
        skip = tr("Skip") if STEPS[self._number].role is Role.FLIP else tr("Finish or skip")
        redo = Action(tr("Redo the last"), (Act.ERASE, Act.HOLD_START), self._redo)
        return [Action(skip, START_OR_ENTER, self._skip), redo, stop]

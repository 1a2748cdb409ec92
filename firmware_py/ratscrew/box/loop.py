"""The one loop. All state belongs to it: it reads the inputs, steps the mode, and drives lamps, sound and screen."""

from collections.abc import Callable

from ratscrew.box.freeze_detector import FreezeDetector
from ratscrew.box.legend import legend
from ratscrew.box.menu_gestures import Gesture
from ratscrew.box.menu_navigation import Navigator
from ratscrew.box.mode import Action, Keyboard, Mode, Screen
from ratscrew.box.output_follower import OutputFollower
from ratscrew.box.shared_state import Box
from ratscrew.box.voice.menu_reader import MenuReader
from ratscrew.clock import MS, SECOND
from ratscrew.inputs.button_names import button_label
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.language import in_english, tr, tr_plural
from ratscrew.storage.settings import Settings
from ratscrew.systemd import Watchdog, under_service
from ratscrew_display.events import (
    Click,
    Focus,
    Interrupt,
    Key,
    KeyLayout,
    PadButton,
    PadFound,
    PadGone,
    Point,
    Quit,
    WindowEvent,
)
from ratscrew_display.scene import Briefing, Frame, Lobby, PartyBoard, Play, Winner

HURRIED_TURN_NS = 1 * MS
EASY_TURN_NS = 4 * MS
RESTING_TURN_NS, REST_AFTER_NS = 20 * MS, 1100 * MS  # with nothing pressed or drawn; a countdown never rests
MOST_ERRORS_RUNNING = 3
# A verdict needs a few polls. So after a slow frame, animation sits out that many turns; a changed scene never waits.
SLOW_FRAME_NS, SKIPPED_TURNS = 4 * MS, 4


class Loop:
    """`recover` turns an unexpected error into the mode to go on in. Without it, errors are raised."""

    def __init__(
        self,
        box: Box,
        screen: Screen,
        mode: Mode,
        recover: Callable[[Exception], Mode] | None = None,
        outputs: OutputFollower | None = None,
    ) -> None:
        self.box, self.screen, self._outputs = box, screen, outputs
        self.mode: Mode | None = mode
        self.frame: Frame | None = None
        self._recover, self._devices = recover, box.controls.devices
        self._watchdog = Watchdog()
        self._navigator = Navigator(box.controls)
        self._voice, self._menu_reader = box.controls.voice, MenuReader(box.controls.voice)
        self._freeze_detector = FreezeDetector(box.people, keys_only=not self._devices.wired)
        self._lost_focus = False  # another window has the keyboard
        self._unplugged = ""  # why to pause, which waits out a countdown
        self._settings: Settings | None = None  # as they were when the volume was last set
        self._notice = ""
        self._in_legend: list[Action] = []  # as it is on the screen, for clicks
        self._waiting_to_be_shown = False
        self._frame_on_screen: Frame | None = None
        self._skips = 0
        self._errors_running = 0
        self._checked_ns = self._last_activity_ns = box.clock.now_ns()
        self._stragglers = 0
        self._stuck: list[Button] = []
        if outputs:
            box.controls.on_a_tv = outputs.on_a_tv

    def run(self, until_ns: int | None = None) -> None:
        clock = self.box.clock
        while self.mode and (until_ns is None or clock.now_ns() < until_ns):
            began_ns = clock.now_ns()
            self.turn()
            left_ns = began_ns + self._turn_ns(began_ns) - clock.now_ns()
            clock.sleep(max(MS // 5, left_ns))  # always let other threads in

    def _turn_ns(self, now_ns: int) -> int:
        if self.mode and self.mode.hurried:
            return HURRIED_TURN_NS
        # A board's clock is set by prompt reads.
        syncing = any(channel.source.timing.clock_error_ns for channel in self._devices.input_group.channels.values())
        return EASY_TURN_NS if syncing or now_ns - self._last_activity_ns < REST_AFTER_NS else RESTING_TURN_NS

    def turn(self) -> None:
        try:
            self._turn()
            self._errors_running = 0
        except Exception as error:
            self._errors_running += 1
            if not self._recover or self._errors_running > MOST_ERRORS_RUNNING:
                raise
            self.mode = self._recover(error)

    def _turn(self) -> None:
        box = self.box
        looked_ns = box.clock.now_ns()  # a key may be let go while we deal with its press, which can be slow
        for event in self._devices.pad_filter.sift(self.screen.pump()):
            self._last_activity_ns = box.clock.now_ns()
            self._read(event)
        self._steer(self._navigator.due(looked_ns))
        self._devices.keys.pumped(box.clock.now_ns())
        intake = self._devices.input_group.poll()
        self._freeze_detector.check(intake)
        if intake.edges or self._waiting_to_be_shown:
            self._last_activity_ns = intake.now_ns
        if not (mode := self.mode):
            return
        for press in intake.presses:
            box.people.pressed(press.button.seat)
            self._lost_focus = False  # someone is playing on, by gamepad
        if self._unplugged and not self._counting_down:
            mode.pause(self._unplugged)
            self._unplugged = ""
        if mode.hurried and not self._counting_down and (asleep := self._devices.newly_asleep()):
            mode.pause(asleep)
        if self._lost_focus:
            mode.pause(tr("You switched to another window."))
        self.mode = mode.step(intake)
        if self.mode is not mode:
            self._navigator.forget()
        if self.mode:
            self._devices.input_group.light(self.mode.lamps())
        if (settings := box.settings.current) is not self._settings:
            self._settings = settings
            box.sound.set_volume(0 if settings.muted else settings.volume / 10)
        while mode.cues:
            box.sound.play(mode.cues.pop(0))
        self._voice.advance(box.sound.say)
        if box.records:
            box.notices.add(box.records.take_notice())
        self._watchdog.feed(intake.now_ns)
        if intake.now_ns - self._checked_ns >= SECOND:
            self._checked_ns = intake.now_ns
            self._check_health()
            if self._outputs:
                self._follow(self._outputs)
        if self.mode:
            notice = box.notices.current(intake.now_ns) or self._devices.question
            self._draw(self.mode, self.mode is not mode, notice if self.mode.hurried else intake.trouble or notice)

    def _follow(self, outputs: OutputFollower) -> None:
        """Keep up with the screen and the speaker that are plugged in."""
        in_play = self._counting_down or bool(self.mode and self.mode.hurried)
        self._unplugged = outputs.check(in_play) or self._unplugged
        if self.mode and outputs.on_a_tv != self.box.controls.on_a_tv:
            self.box.controls.on_a_tv, self.mode.changed = outputs.on_a_tv, True

    @property
    def _counting_down(self) -> bool:
        return self.frame is not None and isinstance(self.frame.scene, Briefing)

    def _read(self, event: WindowEvent) -> None:
        gestures = self._navigator.read(event, self.mode.keyboard(), self._in_legend) if self.mode else []
        if gestures is None:
            self._take(event)
        else:
            self._steer(gestures)

    def _steer(self, gestures: list[Gesture]) -> None:
        for gesture in gestures:
            if mode := self.mode:
                self.mode = mode.steer(gesture) or mode
                self.mode.changed = True
                while mode.cues:
                    self.box.sound.play(mode.cues.pop(0))

    def _take(self, event: WindowEvent) -> None:
        keys = self._devices.keys
        match event:
            case Key():
                keys.key(event.name, event.down)
            case KeyLayout():
                keys.set_layout(event.printed)
                self.frame = None
            case PadFound():
                keys.pad_found(event.pad, event.model, event.name, event.known, event.path)
            case PadButton() if way := self._devices.pad_button(event):
                self._read(way)
            case PadGone():
                self._unplugged = self._devices.pad_gone(event.pad) or self._unplugged
            case Click() if (
                self.box.controls.machine.has_keyboard
            ):  # on a box, a sleeve on the touch screen must not slap
                seat = self.box.people.host or 1
                on_hand = event.target == "hand"
                mine = not on_hand or event.seat == seat
                keys.hold(Click, Button(Role.FLIP if on_hand else Role.SLAP, seat) if mine else None, event.down)
            case Interrupt() if not (under_service() or self._devices.ctrl_c_is_play):
                raise KeyboardInterrupt
            case Point(clicked=True) if self.box.controls.machine.has_keyboard:  # on the legend's start button
                keys.hold(Point, START, True)
                keys.hold(Point, START, False)
            case Focus():
                self._lost_focus = self.box.controls.machine.has_keyboard and not event.gained
            case Quit():
                self.mode = None

    def _check_health(self) -> None:
        box = self.box
        if self._devices.input_group.stragglers > self._stragglers:
            self._stragglers = self._devices.input_group.stragglers
            box.notices.add(
                tr_plural(
                    "{count} button edge reached the referee late",
                    "{count} button edges reached the referee late",
                    self._stragglers,
                )
            )
        stuck = [button for button, line in self._devices.input_group.main.reader.lines.items() if line.stuck]
        if stuck and (stuck != self._stuck or not (self.mode and self.mode.hurried)):
            names = ", ".join(map(button_label, stuck))
            box.notices.add(tr("Stuck button: {buttons}. The other seats can play.", buttons=names))
        self._stuck = stuck

    def _draw(self, mode: Mode, entered: bool, notice: str) -> None:
        if self._voice.holds_card and self.frame and not entered:
            self.screen.show(self.frame)  # the table as it was, while the new card is named
            return
        if mode.changed or entered or notice != self._notice or not self.frame:
            mode.changed, self._notice, self._waiting_to_be_shown = False, notice, True
            self.frame = self._compose(mode, notice)
            if self._voice.reads_cards:
                with in_english():  # as the clips are
                    self._menu_reader.read(
                        self.frame.scene if mode.hurried else mode.scene(), self.box.controls.at_keyboard
                    )
        if self._skips and not self._waiting_to_be_shown:
            self._skips -= 1
            return
        began_ns = self.box.clock.now_ns()
        shown_ns = self.screen.show(self.frame)
        self._last_activity_ns = shown_ns or self._last_activity_ns
        self._skips = SKIPPED_TURNS if shown_ns is not None and shown_ns - began_ns > SLOW_FRAME_NS else 0
        if shown_ns is None and self._waiting_to_be_shown and self.frame == self._frame_on_screen:
            shown_ns = self.box.clock.now_ns()  # nothing needed drawing, so it is up already
        if shown_ns is not None and self._waiting_to_be_shown:
            self._waiting_to_be_shown, self._frame_on_screen = False, self.frame
            mode.shown(shown_ns)

    def _compose(self, mode: Mode, notice: str) -> Frame:
        box, scene = self.box, mode.scene()
        places = (
            len(scene.seats)
            if isinstance(scene, Play | Lobby | PartyBoard | Briefing | Winner)
            else box.controls.places(box.people)
        )
        entries = legend(mode, box.controls)
        self._in_legend = [action for _, action in entries]
        return Frame(
            scene,
            tuple(hint for hint, _ in entries),
            box.controls.layout,
            places,
            box.settings.current.reduced_motion,
            notice,
            box.settings.current.rotation,
            mode.keyboard() is Keyboard.TEXT,
        )

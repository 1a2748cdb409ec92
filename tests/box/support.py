"""A whole box on mock pins and a virtual clock, worked as guests would work it."""

from ratscrew.box.flow import Flow
from ratscrew.box.headless import HeadlessScreen
from ratscrew.box.loop import Loop
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.shared_state import Box
from ratscrew.clock import MS, VirtualClock
from ratscrew.data_folder import home
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import PinMap, SeatPins, load_pin_map
from ratscrew.engine.position import Position
from ratscrew.formats.notation import parse_deal
from ratscrew.formats.rule_keys import with_keys
from ratscrew.formats.rules_file import load_rules
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.match.player import guest
from ratscrew.match.setup import MatchSetup
from ratscrew.records.records import Records
from ratscrew.seats import MOST_SEATS
from ratscrew_display.scene import Winner


class Desk(HeadlessScreen):
    """A screen with a keyboard, which keeps what it was shown."""

    def __init__(self, clock):
        super().__init__(clock)
        self.events, self.frames = [], []

    def pump(self):
        events, self.events = self.events, []
        return events

    def show(self, frame):
        if not self.frames or frame is not self.frames[-1]:
            self.frames.append(frame)
        return super().show(frame)


class Ear:
    """A speaker that keeps the sounds that it was given, and each phrase with its time."""

    def __init__(self, clock=None):
        self.heard, self.phrases, self.volume, self._clock = [], [], None, clock

    def say(self, clips):
        self.phrases.append((self._clock and self._clock.now_ns(), tuple(clips)))
        return True

    def play(self, cue):
        self.heard.append(cue)

    def set_volume(self, volume):
        self.volume = volume


class Party:
    def __init__(self, seats=4, flips=True, mock=False, seed=1, records=True, recover=False, turn_ms=20, first=None):
        self.clock, self.turn_ns = VirtualClock(), turn_ms * MS
        wired = load_pin_map().seats[:seats]
        pin_map = PinMap(tuple(pins if flips else SeatPins(pins.slap, None, pins.lamp) for pins in wired), start=26)
        self.pins = None if mock else MockPins(pin_map, self.clock)
        self.ear, self.desk = Ear(self.clock), Desk(self.clock)
        self.box = Box(self.clock, self.pins, self.ear, Records(home()) if records else None, seed)
        self.flow = Flow(self.box)
        mode = first(self.flow) if first else self.flow.start(lobby=True)
        self.loop = Loop(self.box, self.desk, mode, self.flow.recover if recover else None)
        self.wait(100)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.unplug()

    def unplug(self):
        if self.box.records:
            self.box.records.flush()
        self.box.close()

    @property
    def scene(self):
        return self.loop.frame.scene

    @property
    def menu(self):
        return getattr(self.scene, "menu", self.scene)

    @property
    def game(self):
        return self.flow.match.game

    def wait(self, ms):
        end_ns = self.clock.now_ns() + ms * MS
        while self.clock.now_ns() < end_ns:
            self.clock.sleep(self.turn_ns)
            self.loop.turn()
        return self

    def until(self, condition, seconds=60):
        end_ns = self.clock.now_ns() + seconds * 1000 * MS
        while not condition():
            assert self.clock.now_ns() < end_ns, f"still at {self.scene}"
            self.wait(1)

    def press(self, button, hold_ms=40, after_ms=0):
        self.pins.press(button, self.clock.now_ns() + round(after_ms * MS), hold_ms * MS)

    def slap(self, *seats, hold_ms=40, apart_ms=5):
        for n, seat in enumerate(seats):
            self.press(Button(Role.SLAP, seat), hold_ms, n * apart_ms)
        return self.wait(hold_ms + 100)

    def flip(self, *seats):
        for seat in seats:
            self.press(Button(Role.FLIP, seat))
        return self.wait(140)

    def start(self, hold_ms=40):
        self.press(START, hold_ms)
        return self.wait(hold_ms + 100)

    def hold_start(self):
        return self.start(3200)

    def join(self, *seats):
        return self.slap(*seats).wait(700)

    def choose(self, label, times=1, seat=None):
        """Move the cursor to a row and choose it, with two buttons or one."""
        seat = seat or self.box.people.host or 1
        lone = seat in self.box.controls.one_button
        self.wait(500)
        for _ in self.menu.rows:
            if self.menu.rows[self.menu.cursor].label != label:
                self.slap(seat) if lone else self.flip(seat)
        assert self.menu.rows[self.menu.cursor].label == label
        for _ in range(times):
            self.slap(seat, hold_ms=700 if lone else 40)
        return self

    def custom(self):
        return self.choose("Custom")

    def value(self, label):
        return next(row.value for row in self.menu.rows if row.label == label)

    def until_playing(self):
        self.until(lambda: isinstance(self.loop.mode, MatchMode) and not self.scene.veil)
        return self

    def deal(self, hands, rules="standard", players=None, best_of=1, **keys):
        """Skip the lobby, and play these cards."""
        dealt = parse_deal(hands).hands
        players = players or tuple(guest(seat) for seat in range(1, len(dealt) + 1))
        rule_set = with_keys(load_rules(rules), keys)
        position = Position(dealt + ((),) * (0 if rule_set.self_paced else MOST_SEATS - len(dealt)))
        self.loop.mode = self.flow.play(MatchSetup(rule_set, position, players, 0, best_of), known=True)
        return self.until_playing()

    def lay(self, *seats):
        for seat in seats:
            laid = self.game.cards_laid
            self.flip(seat).until(lambda laid=laid: self.game.cards_laid > laid, 3)
        return self.wait(200)

    def pause(self):
        self.start().until(lambda: getattr(self.scene, "title", "") == "Paused", 4)
        return self

    def play_out(self, quickest=1):
        """Everyone flips in turn, and one seat slaps every pattern."""
        while not isinstance(self.scene, Winner):
            match = self.flow.match
            if match and match.game.patterns_at(match.referee.seen):
                self.wait(200).slap(quickest)
            elif match and match.game.turn and self.box.controls.one_button.isdisjoint({match.game.turn}):
                self.flip(match.game.turn)
            else:
                self.wait(140)
        return self

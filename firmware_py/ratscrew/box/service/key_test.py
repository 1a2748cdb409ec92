"""Finding keys that block each other. Many keyboards lose a third key while two others are held."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Literal, NamedTuple

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import Act
from ratscrew.box.menus import Item, Question
from ratscrew.box.mode import Action, Mode, Next
from ratscrew.box.service.learn_buttons import LearnMode
from ratscrew.clock import SECOND
from ratscrew.devices.key_map import Keys
from ratscrew.inputs.button_names import key_title
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import Button, Role
from ratscrew.language import tr, tr_plural
from ratscrew_display.scene import Cue, Guide

PATIENCE_NS = 8 * SECOND
SETTLE_NS = SECOND // 5  # for the presses of the last keys to pass, or they would work the next menu


class Round(NamedTuple):
    hold: tuple[str, ...]
    tap: tuple[str, ...]


def rounds_for(keys: Keys, players: int) -> list[Round]:
    """What a race brings together: any two slap keys with any third key, and every slap key at once."""
    seats = _seats(keys)[:players]
    slaps, flips = ([keys[b] for s in seats if (b := Button(role, s)) in keys] for role in (Role.SLAP, Role.FLIP))
    rounds = [Round(pair, tuple(key for key in slaps + flips if key not in pair)) for pair in combinations(slaps, 2)]
    return [*rounds, Round(tuple(slaps[:-1]), (slaps[-1],))] if players > 3 else rounds


def _seats(keys: Keys) -> list[int]:
    return sorted(button.seat for button in keys if button.role is Role.SLAP)


def key_test(controls: Controls, then: Next) -> Mode:
    about = tr("Many keyboards lose a third key while two are held, which would cost someone a slap.")
    keys = controls.devices.keys.keys
    counts = [n for n in range(2, len(_seats(keys)) + 1) if rounds_for(keys, n)[0].tap][-4:]
    answers = [
        Item(tr_plural("{count} player", "{count} players", n), partial(KeyTest, controls, n, then)) for n in counts
    ]
    page = Guide(tr("Key test"), (about, tr("How many will share this keyboard?")))
    return Question(controls, page, [*answers, Item(tr("Back"), then)])


class KeyTest(Mode):
    def __init__(self, controls: Controls, players: int, then: Next) -> None:
        super().__init__()
        self._controls, self._keys, self._then = controls, controls.devices.keys, then
        self._rounds = rounds_for(controls.devices.keys.keys, players)
        self.blocked: list[Round] = []  # what was held, and which taps never came
        self._skipped = 0
        self._number = 0
        self._down: set[str] = set()
        self._missing = list(self._rounds[0].tap)
        self._since_ns = 0
        self._stopped = False

    @property
    def _over(self) -> bool:
        return self._stopped or self._number == len(self._rounds)

    @property
    def _holding(self) -> bool:
        return self._down == set(self._rounds[self._number].hold)

    def step(self, intake: Intake) -> Mode | None:
        for (name, pad), down in self._keys.heard:
            if pad is not None:
                continue
            self.changed, self._since_ns = True, intake.now_ns
            if down and not self._over:
                self._press(name)
            (self._down.add if down else self._down.discard)(name)
        if self._over:
            if self._down or intake.now_ns - self._since_ns < SETTLE_NS:
                return self
            return self._then() if self._stopped else self._result()
        if self._holding and intake.now_ns - self._since_ns > PATIENCE_NS:
            self.blocked.append(Round(self._rounds[self._number].hold, tuple(self._missing)))
            self._next_round("false")
        return self

    def _press(self, name: str) -> None:
        if name == "escape":
            self._stopped = True
        elif name in ("return", "enter"):
            self._skipped += 1
            self._next_round("move")
        elif name in self._missing and self._down >= set(self._rounds[self._number].hold):
            self._missing.remove(name)
            if not self._missing:
                self._next_round("choose")

    def _next_round(self, sound: Literal["false", "move", "choose"]) -> None:
        self.cues.append(Cue(sound))
        self._number, self.changed = self._number + 1, True
        self._missing = [] if self._over else list(self._rounds[self._number].tap)

    def _result(self) -> Mode:
        lines = [
            tr(
                "{lost}: lost while {held} are held.",
                lost=self._listed(found.tap),
                held=self._listed(found.hold),
            )
            for found in self.blocked
        ]
        if len(lines) > 3:
            lines[2:] = [tr("And {count} more like these.", count=len(lines) - 2)]
        answers = [Item(tr("Done"), self._then)]
        if self.blocked:
            lines.append(tr("Move one key of each group, and test again. Or use a gamepad."))
            page = Guide(tr("Some keys block each other"), tuple(lines), tone="bad")
            answers.insert(0, Item(tr("Change keys"), lambda: LearnMode(self._controls, self._then)))
        elif self._skipped:
            line = tr(
                "{skipped} of {count} rounds were skipped. No key was lost in the others.",
                skipped=self._skipped,
                count=len(self._rounds),
            )
            page = Guide(tr("Key test unfinished"), (line,), tone="warn")
        else:
            page = Guide(
                tr("No keys block each other"),
                (tr("Every key arrived while the other slap keys were held."),),
                tone="good",
            )
        return Question(self._controls, page, answers)

    def scene(self) -> Guide:
        if self._over:
            return Guide(tr("Let go of the keys"), (), progress=1.0)
        hold = self._rounds[self._number].hold
        lines = [tr("Hold them down together, and no others.")]
        if self._down >= set(hold):
            lines = [
                tr("Keep them down, and tap {keys}.", keys=self._listed(self._missing)),
                tr("If a key stays listed, wait: it is blocked."),
            ]
        count = len(self._rounds)
        return Guide(
            tr("Hold {keys}", keys=self._listed(hold)),
            tuple(lines),
            None,
            self._number + 1,
            count,
            self._number / count,
        )

    def actions(self) -> list[Action]:
        return [Action(tr("Skip this round"), (Act.ENTER,)), Action(tr("Stop"), (Act.BACK,))]

    def _listed(self, places: Sequence[str]) -> str:
        *others, last = (key_title(self._keys.label(place)) for place in places)
        return tr("{others} and {last}", others=", ".join(others), last=last) if others else last

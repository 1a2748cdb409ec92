"""What the steps of calibration have in common: they show a prompt, and wait for edges or for an answer.

A step is a generator that yields whenever it has to wait for the next intake, so it reads from top to bottom and
never blocks the loop. The screen and the simulated hand each look at `Prompter.prompt` and nothing else.
"""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, TypeVar

from ratscrew.calibration.bursts import Burst, BurstListener
from ratscrew.calibration.result import Delays
from ratscrew.calibration.strike_order import Placing
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import Button

_T = TypeVar("_T")
Waiting = Generator[None, None, _T]
Sweep = tuple[tuple[float, bool], ...]  # one press's edges: ms after its first, closed


class Step(StrEnum):
    BUTTONS = "buttons"
    SEATS = "seats"
    SCREEN = "screen"
    SELF_TEST = "self-test"


STEPS = len(Step)


@dataclass(frozen=True)
class Scope:
    sweeps: tuple[Sweep, ...]
    debounce_ms: float


@dataclass(frozen=True)
class Flash:
    bright: bool


@dataclass(frozen=True)
class Wires:
    """Header positions."""

    source: int
    targets: tuple[int, ...]


@dataclass(frozen=True)
class Prompt:
    step: int
    title: str
    lines: tuple[str, ...] = ()
    status: str = ""  # changes from press to press: "2 of 4"
    task: Button | Placing | None = None  # what a hand should do now
    shows: Scope | Delays | Flash | Wires | None = None
    progress: float | None = None
    choices: tuple[str, ...] = ()
    cursor: int = 0
    skip: str = ""  # what skipping would do, if it can be done
    tone: Literal["plain", "good", "bad", "warn"] = "plain"


class Prompter:
    def __init__(self, now_ns: int, held: Iterable[Button], on_screen: bool, usb: bool = False) -> None:
        self.listener = BurstListener(now_ns, held, usb)
        self.on_screen = on_screen
        self.prompt = Prompt(0, "")
        self.now_ns = now_ns  # how far the input has reported, so nothing times out while it is silent
        self.shown_ns: int | None = None  # when the prompt reached the screen
        self.skipped = False
        self.done: set[int] = set()  # seats
        self.faulty: set[int] = set()
        self.answer: int | None = None
        self._since_ns = now_ns

    def feed(self, intake: Intake) -> None:
        self.listener.feed(intake)
        self.now_ns = max(self.now_ns, intake.horizon_ns)

    def begin(self, prompt: Prompt) -> None:
        """Ask for something new. Whatever was pressed, or was being pressed, until now does not count."""
        self.prompt, self.shown_ns, self.skipped, self.answer = prompt, None, False, None
        self._since_ns = self.now_ns

    def say(self, status: str) -> None:
        self.prompt = replace(self.prompt, status=status)

    def ask(self, prompt: Prompt) -> Waiting[int]:
        self.begin(prompt)
        while self.answer is None:
            yield
        return self.answer

    def pause(self, duration_ns: int) -> Waiting[None]:
        until_ns = self.now_ns + duration_ns
        while self.now_ns < until_ns:
            yield
        self._since_ns = self.now_ns

    def burst(self, until_ns: int) -> Waiting[Burst | None]:
        """The next burst, or None if it is skipped or none has begun by then."""
        bursts = self.listener.bursts
        while not self.skipped:
            while bursts:
                if (burst := bursts.popleft()).start_ns >= self._since_ns:
                    return burst
            if self.now_ns >= until_ns + self.listener.grace_ns:
                break
            yield
        return None

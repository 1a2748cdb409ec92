"""CPU players play a match by themselves: in a window, or on the virtual clock as text and pictures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ratscrew.box.headless import HeadlessScreen
from ratscrew.box.loop import Loop
from ratscrew.box.match_planner import with_cpus
from ratscrew.box.mode import START_OR_ESCAPE, Action, Mode
from ratscrew.box.play.briefing import BriefingMode, match_briefing
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.play.winner import FinalScreen
from ratscrew.box.shared_state import Box
from ratscrew.clock import MS
from ratscrew.engine.rules import RuleSet
from ratscrew.errors import RatscrewError
from ratscrew.formats.rules_file import load_rules
from ratscrew.inputs.reader import Intake
from ratscrew.language import tr
from ratscrew.match.narrator import Narrator
from ratscrew.match.state import MatchState
from ratscrew.seats import MOST_SEATS
from ratscrew_display.scene import Briefing, Frame, Play, Scene, Winner

CPUS = (("sharp:reflex", "sharp:memoriser", "sharp:gambler") * MOST_SEATS)[:MOST_SEATS]
PILES = 6
TURN_NS = 50 * MS
POSE_NS = 850 * MS  # from a moment to its picture


def demo_rules(name: str | None) -> RuleSet:
    rules = load_rules(name) if name else replace(load_rules("standard"), piles=PILES)
    if rules.self_paced:
        raise RatscrewError("a duel needs a person, so CPU players cannot show it", "Play it, or choose other rules.")
    return rules


class DemoMatch(MatchMode):
    """Nobody can join in, and start ends it."""

    def step(self, intake: Intake) -> Mode | None:
        if any(not press.button.seat for press in intake.presses):
            return None
        return super().step(replace(intake, presses=[]) if intake.presses else intake)

    def actions(self) -> list[Action]:
        return [Action(tr("Stop"), START_OR_ESCAPE)]


def demo_mode(box: Box, rules: RuleSet, cpus: Sequence[str], tell: Callable[[str], None] | None = None) -> Mode:
    """`tell` is given the match line by line."""
    setup = replace(box.planner.deal(rules, with_cpus((), cpus)), demo=True)

    def begin() -> Mode:
        match = DemoMatch(
            box.controls, box.records, setup, MatchMode.resume, lambda end: FinalScreen(end.view, end.now_ns)
        )
        if tell:
            narrator = Narrator(MatchState(setup), match.start_ns)
            match.referee.listeners.append(lambda fact: tell(line) if (line := narrator.line(fact)) else None)
        return match

    return BriefingMode(box.controls, match_briefing(box.controls, MatchState(setup), known=True), begin, None)


def frames(box: Box, mode: Mode, turn_ns: int = TURN_NS) -> Iterator[Frame]:
    """Run a mode to its end on the virtual clock."""
    loop = Loop(box, HeadlessScreen(box.clock), mode)
    while loop.mode:
        loop.turn()
        if loop.frame:
            yield loop.frame
        box.clock.sleep(turn_ns)


def save_moments(box: Box, mode: Mode, folder: Path, size: tuple[int, int]) -> list[Path]:
    """Save the first moment of each kind as a PNG file."""
    from ratscrew_display.painter import Painter

    painter, saved = Painter(size), dict[str, Path]()
    posing, since_ns = "", 0
    for frame in frames(box, mode):
        now_ns, moment = box.clock.now_ns(), _moment(frame.scene)
        if moment != posing:
            posing, since_ns = moment, now_ns
        if moment and moment not in saved and now_ns - since_ns >= POSE_NS:
            painter.paint(frame, now_ns)
            saved[moment] = folder / f"{len(saved) + 1:02}-{moment}.png"
            painter.save(saved[moment])
    return list(saved.values())


def _contested(scene: Play) -> bool:
    return scene.photo_finish is not None and len(scene.photo_finish.finishers) > 1


def _moment(scene: Scene) -> str:
    match scene:
        case Briefing():
            return "rules"
        case Winner():
            return "winner"
        case Play(call=call) if call and scene.pile:
            return "covered" if call.kind == "covered" else "penalty"
        case Play(call=call) if call:
            return "collected" if not call.slapped else "photo-finish" if _contested(scene) else "slap"
        case Play() if len(scene.pile) == scene.readable:
            return "owed" if scene.owed_to else "challenge" if scene.challenge else "pile"
    return ""

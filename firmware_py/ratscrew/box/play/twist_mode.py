"""The screen that announces a round's twist, by picture and voice, before its game is dealt."""

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import GestureMode
from ratscrew.box.mode import START_OR_ENTER, Action, Mode, Next
from ratscrew.box.play.briefing import example
from ratscrew.box.play.picture_cards import pictured_example
from ratscrew.box.voice.lines import Say, pattern_name
from ratscrew.clock import SECOND
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.language import tr
from ratscrew.match.twists import FAST, SCRAMBLE
from ratscrew_display.scene import Cue, Twist

SHOWN_NS = 5 * SECOND


class TwistMode(GestureMode):
    """It goes on to `play` by itself."""

    def __init__(self, controls: Controls, twist: str, pictures: bool, play: Next) -> None:
        super().__init__(controls)
        self._play = play
        if twist == FAST:
            self._scene = Twist("fast", tr("Fast round!"))
            controls.voice.recite((Say.TWIST,), (Say.FAST_ROUND,))
        elif twist == SCRAMBLE:
            self._scene = Twist("scramble", tr("Close slaps share the pile"))
            controls.voice.recite((Say.TWIST,), (Say.SCRAMBLE,))
        else:
            shown = pictured_example(example(BUILT_IN[twist])) if pictures else example(BUILT_IN[twist])
            self._scene = Twist("pattern", tr("New: {pattern}", pattern=shown.name), shown)
            controls.voice.recite((Say.NEW_PATTERN,), (Say.SLAP_ON, pattern_name(BUILT_IN[twist])))
        self.cues.append(Cue("go"))

    def actions(self) -> list[Action]:
        return [Action(tr("Deal"), START_OR_ENTER, self._play)]

    def tick(self) -> Mode | None:
        return self._play() if self.now_ns - self.opened_ns > SHOWN_NS else None

    def scene(self) -> Twist:
        return self._scene

"""Plays the lesson's steps for one person or a whole table. It waits for them, and records nothing."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import IDLE_NS, GestureMode
from ratscrew.box.lesson.steps import RULES, STEPS, Line, cards_of, stacked_deal
from ratscrew.box.match_planner import with_cpus
from ratscrew.box.menu_gestures import Act
from ratscrew.box.menus import Item, MenuMode
from ratscrew.box.mode import START_OR_ESCAPE, Action, Keyboard, Mode, Next
from ratscrew.box.play.calls import PENALTIES
from ratscrew.box.play.live_game import LiveGame, play_actions
from ratscrew.box.play.table_view import veiled
from ratscrew.box.voice.card_reader import CardReader
from ratscrew.box.voice.lines import Say
from ratscrew.box.voice.voice import Phrase
from ratscrew.clock import MS
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import CPU_TIMING, Button, Press, Role
from ratscrew.language import tr
from ratscrew.match.announcements import Announcement
from ratscrew.match.player import guest
from ratscrew.match.setup import MatchSetup
from ratscrew.practice.opponents import OPPONENTS
from ratscrew.referee.facts import Fact
from ratscrew.storage.settings import SettingsStore
from ratscrew_display.scene import Play, Veil

READ_NS = 2500 * MS  # a sentence that asks for nothing stays this long
PAGE_NS = 5000 * MS  # the opening, if nobody is to flip, and the summary
DEAL_NS = 1000 * MS  # before a card is laid for a seat that does not flip
HELP_NS = 10_000 * MS  # before the lesson takes over the flipping for someone who has never flipped
FEWEST_CARDS = 5  # so that no hand runs out in a step


class LessonMode(GestureMode):
    """Goes `back` if it is skipped, and at its end to `learnt`, which is given the learners' seats.

    A lone learner gets the ladder's first rat, who never slaps here.
    """

    def __init__(
        self, controls: Controls, settings: SettingsStore, back: Next, learnt: Callable[[Sequence[int]], Mode]
    ) -> None:
        super().__init__(controls)
        self._settings, self._back, self._learnt, self.hurried = settings, back, learnt, True
        self._have_flipped: set[int] = set()
        self._flipped_for: set[int] = set()  # seats that were asked to flip, and slapped or waited instead
        self._learners = dict(controls.people) or {1: guest(1)}
        self._seat_is_a_guess = not controls.people
        self._said: Say | None = None
        self._phrase: Phrase | None = None
        controls.voice.hush()
        self._begin(0)

    def _begin(self, number: int, hand_sizes: dict[int, int] | None = None) -> None:
        players = with_cpus(self._learners.values(), [OPPONENTS[0].cpu] * (len(self._learners) == 1))
        seats, learners = [player.seat for player in players], list(self._learners)
        self._number, self._step = number, STEPS[number]
        self._hand_sizes = hand_sizes or dict.fromkeys(seats, 52 // len(seats))
        self._cards = cards_of(self._step, len(seats))
        leader = seats[seats.index(learners[number % len(learners)]) - self._step.challenged]
        deal = stacked_deal(self._cards, self._hand_sizes, leader)
        self._table = LiveGame(self.controls, MatchSetup(RULES, deal, players, seed=0), patient=True)
        for seat in seats:
            self._table.cpus.unseat(seat)
        self._table.referee.listeners.append(self._note_the_time)
        self._table.view.listeners += [
            self._hear,
            CardReader(self.controls.voice, self._table.state, prompts=False).hear,
        ]
        self._finished = False  # until the summary is up
        self._since_ns, self._verdict, self._again, self.changed = self.now_ns, "", False, True

    def _note_the_time(self, fact: Fact) -> None:
        self._since_ns = self.now_ns

    def _hear(self, told: Announcement) -> None:
        if told.kind in PENALTIES:
            self._verdict, self._again = tr("No pattern there, so that slap cost a card."), True
        elif told.shares:
            self._verdict = tr(self._step.done, taker=told.name)

    def step(self, intake: Intake) -> Mode | None:
        for press in intake.presses:
            self._press(press)
        self._table.advance(intake)
        self.cues += self._table.cues
        self._table.cues.clear()
        self.changed, self._table.changed = self.changed or self._table.changed, False
        self._speak()
        if (mode := super().step(intake)) is not self:
            self.controls.voice.hush()
        return mode

    def _speak(self) -> None:
        """Say the sentence for this moment once. One that the learner has already got past is left out."""
        if self._finished:
            aloud: Say | None = Say.READY
        elif self._verdict:
            aloud = Say.WRONG_SLAP if self._again else self._step.done_aloud
        else:
            aloud = self._line.aloud
        if aloud is not self._said:
            voice, self._said = self.controls.voice, aloud
            voice.withdraw(self._phrase)
            if self._again:  # a wrong slap is explained at once
                voice.hush()
            self._phrase = aloud and voice.say(aloud, after_ms=300, patience_ms=4000)

    def _press(self, press: Press) -> None:
        role, seat = press.button
        if role is Role.FLIP:
            self._have_flipped.add(seat)
            self._flipped_for.discard(seat)
        if seat and seat not in self._learners and self.controls.machine.has_fixed_seats:
            self._learners = {**({} if self._seat_is_a_guess else self._learners), seat: guest(seat)}
            self._begin(self._number)
        elif role is Role.SLAP and seat == self._awaited_flipper and seat not in self._have_flipped:
            self._lay_a_card()  # they take it for the button that does everything, so it costs nothing
        elif seat in self._learners and not self._again:
            late_slap = role is Role.SLAP and self._table.state.race  # runners-up are still timed
            if late_slap or (not self._verdict and (role is Role.SLAP or self._cards_left)):
                self._table.referee.press(press)
        self._seat_is_a_guess &= not seat

    @property
    def _cards_left(self) -> int:
        return len(self._cards) - self._table.game.cards_laid

    def keyboard(self) -> Keyboard:
        return Keyboard.PLAY

    def actions(self) -> list[Action]:
        skip = tr("Skip the lesson ({number} of {total})", number=self._number + 1, total=len(STEPS))
        flips = not self._learners.keys() <= self.controls.dealt_for
        return [*play_actions(flips), Action(skip, (*START_OR_ESCAPE, Act.HOLD_START), self._back)]

    def tick(self) -> Mode | None:
        waited_ns, asks = self.now_ns - self._since_ns, bool(self._line.flip)
        if self.now_ns - self.touched_ns > IDLE_NS:
            return self._back()
        if self._finished and waited_ns > PAGE_NS:
            return self._end()
        if self._finished or self.controls.voice.busy or (self._opening and waited_ns <= PAGE_NS):
            return None
        if self._verdict:
            if waited_ns > READ_NS:
                self._go_on()
        elif not self._cards_left:
            if self._step.hold_back and waited_ns > READ_NS:
                self._say(tr(self._step.done))
        elif self._awaited_flipper:
            if waited_ns > HELP_NS and self._awaited_flipper not in self._have_flipped:
                self._lay_a_card()
        elif waited_ns > (DEAL_NS if asks else READ_NS):
            self._lay_a_card()
        return None

    def _lay_a_card(self) -> None:
        """Lay the next card. If a learner was being asked to, theirs are laid for them until they flip."""
        if self._awaited_flipper:
            self._flipped_for.add(self._awaited_flipper)
        self._since_ns = self.now_ns
        self._table.referee.press(Press(Button(Role.FLIP, self._table.game.turn), self.now_ns, CPU_TIMING))

    def _end(self) -> Mode:
        """Someone alone who never flipped is asked whether they would like to go on that way."""
        go_on = partial(self._learnt, list(self._learners))
        if len(self._learners) > 1 or not self._flipped_for:
            return go_on()

        def deal_for_them() -> Mode:
            self._settings.change(automatic_dealing=True)
            return go_on()

        note = tr("You can change this later: in the lobby choose Custom, and then Dealing.")
        items = [
            Item(tr("Yes, lay my cards for me"), deal_for_them, note=note),
            Item(tr("No, I will flip"), go_on, note=note),
        ]
        return MenuMode(self.controls, tr("Play with one button?"), lambda: items, go_on, back_words=tr("No"))

    def _say(self, verdict: str) -> None:
        self._verdict, self._since_ns, self.changed = verdict, self.now_ns, True

    def _go_on(self) -> None:
        if self._again:
            self._begin(self._number, self._hand_sizes)
        elif self._number + 1 < len(STEPS):
            hands = self._table.game.hands
            self._begin(self._number + 1, {seat: max(FEWEST_CARDS, len(hands[seat])) for seat in self._hand_sizes})
        else:
            self._finished = True
            self._say(tr("Win every card to win the game. Good luck!"))

    @property
    def _opening(self) -> bool:
        return not (self._number or self._table.game.cards_laid or self._verdict)

    @property
    def _learner_flips(self) -> bool:
        return self._table.game.turn in self._learners.keys() - self.controls.dealt_for - self._flipped_for

    @property
    def _awaited_flipper(self) -> int:
        """The seat that is being asked to flip, or 0."""
        asked = self._line.flip and self._cards_left and self._learner_flips and not self._verdict
        return self._table.game.turn if asked else 0

    @property
    def _line(self) -> Line:
        """What the step has to say at this card."""
        laid = max(0, len(self._step.cards.split()) - self._cards_left)
        return self._step.say[max(count for count in self._step.say if count <= laid)]

    def _caption(self) -> str:
        """The line's own sentence, if it has one, and then a sentence on what to do."""
        line, turn, lone = self._line, self._table.game.turn, len(self._learners) == 1
        name, sentences = self._table.state.name(turn), [tr(line.says)] if line.says else []
        if line.slap:
            key = self.controls.key_name(Button(Role.SLAP, next(iter(self._learners)))) if lone else ""
            sentences.append(tr("Press {key} to slap!", key=key) if key else tr("Slap it!"))
        elif line.flip and self._learner_flips:
            key = self.controls.key_name(Button(Role.FLIP, turn)) or tr("flip")
            sentences.append(tr(line.flip.alone if lone else line.flip.by_name, key=key, name=name))
        elif self._flipped_for and lone and not sentences:
            sentences.append(tr("Flipping for you. Wait for a pattern."))
        return " ".join(sentences) or tr("It is {name}'s turn.", name=name)

    def scene(self) -> Play:
        scene = replace(self._table.scene(), caption=self._verdict or self._caption(), hints=True)
        if self._finished:
            seats = tuple(replace(seat, on_turn=False, status="", tone="plain") for seat in scene.seats)
            summary = tr(
                "Slap doubles and sandwiches. A jack gives one chance, a queen two, a king three, an ace four."
            )
            scene = replace(scene, seats=seats, sweep=None, pile_size=0)
            return veiled(scene, Veil(tr("YOU'RE READY"), summary, "good"))
        if self._opening:
            aim = tr("Take turns to lay a card. Slap a pattern first, and the pile is yours. Win every card.")
            return veiled(scene, Veil(tr("HOW TO PLAY"), aim))
        return scene

    def lamps(self) -> Set[int]:
        return self._table.lamps()

    def shown(self, at_ns: int) -> None:
        self._table.shown(at_ns)

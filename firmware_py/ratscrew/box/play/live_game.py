"""A game in progress: the referee, its CPU players, the match's state and its view, joined to the loop."""

from collections.abc import Set
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import Act
from ratscrew.box.mode import Action, Mode
from ratscrew.box.play.table_view import TableView
from ratscrew.clock import MS
from ratscrew.cpu_players.cpu_seats import seat_cpus
from ratscrew.engine.game import GameEngine
from ratscrew.inputs.reader import Intake
from ratscrew.language import tr
from ratscrew.match.announcements import Announcement
from ratscrew.match.auto_head_start import auto_head_starts
from ratscrew.match.events import MatchEvent, Restarted
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.records.model import OpenMatch
from ratscrew.referee.referee import Referee, RefereeOptions
from ratscrew_display.scene import Play

LEAD_IN_NS = 300 * MS


def play_actions(flips: bool = True, slaps: bool = True) -> list[Action]:
    """What the seats' buttons do in play, for a legend. The referee takes the presses themselves."""
    actions = [Action(tr("Lay a card"), (Act.FLIP,))] if flips else []
    return [*actions, Action(tr("Slap a pattern"), (Act.SLAP,))] if slaps else actions


class LiveGame(Mode):
    """The base of every mode in which cards are played.

    A `patient` game never lays a card for anyone. Seats in `dealt_for` need not flip, whatever the settings say.
    """

    def __init__(
        self,
        controls: Controls,
        start: MatchSetup | OpenMatch,
        patient: bool = False,
        dealt_for: Set[int] = frozenset(),
        drill: bool = False,
    ) -> None:
        super().__init__()
        self.controls, self.hurried = controls, True
        self.now_ns = controls.clock.now_ns()
        self.start_ns = self.now_ns + LEAD_IN_NS
        state = self.state = start.state() if isinstance(start, OpenMatch) else MatchState(start)
        state.apply(Restarted(self.start_ns))
        self.game = GameEngine(state.rules, start.position)  # the referee's own
        cpus = [player for player in state.players.values() if player.cpu]
        dealt_for = frozenset() if patient or state.rules.self_paced else controls.dealt_for | dealt_for
        options = RefereeOptions(
            start_ns=self.start_ns,
            played_ns=state.played_ns(self.start_ns),
            seed=state.setup.seed + self.game.cards_laid,
            head_starts_ns=state.head_starts_ns,
            pars_ns=state.pars_ns,
            next_head_starts=partial(auto_head_starts, state),
            widest_dead_heat_ns=controls.devices.input_group.widest_dead_heat_ns,
            flips_for_idle=not patient,
            dealt_for=dealt_for - {cpu.seat for cpu in cpus},
        )
        self.referee = Referee(self.game, options)
        self.view = TableView(controls, state, self.now_ns, drill)
        self.view.listeners.append(self.announced)
        self.cues = self.view.cues
        self.referee.listeners.append(self.hear)
        self.cpus = seat_cpus(self.referee, cpus, options.seed)

    def hear(self, event: MatchEvent) -> None:
        self.view.hear(event)

    def announced(self, told: Announcement) -> None:
        """Called with each announcement, once the screen and the sounds have it."""

    def advance(self, intake: Intake) -> None:
        self.now_ns = intake.now_ns
        self.referee.advance(intake.horizon_ns)
        self.changed |= self.view.advance(self.now_ns)

    def scene(self) -> Play:
        return self.view.scene()

    def lamps(self) -> Set[int]:
        return self.view.lit

    def shown(self, at_ns: int) -> None:
        self.referee.shown(at_ns + self.controls.devices.screen_lag_ns)

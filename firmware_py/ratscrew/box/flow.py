"""Which mode leads to which. Each is built here, and given only the parts of the box that it needs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from ratscrew.box.garbage_collection import give_back_memory
from ratscrew.box.lesson.lesson_mode import LessonMode
from ratscrew.box.lobby.kids_menu import kids_row
from ratscrew.box.lobby.lobby_mode import LobbyExits, LobbyMode, Way
from ratscrew.box.match_planner import AS_WRITTEN, with_cpus
from ratscrew.box.menus import Item, MenuMode, Page, confirm
from ratscrew.box.mode import Mode, Next
from ratscrew.box.party.party_flow import PartyExits, PartyFlow
from ratscrew.box.play.attract import AttractMode
from ratscrew.box.play.briefing import BriefingMode, match_briefing
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.play.pause_menu import PauseMode
from ratscrew.box.play.slow_motion import SlowMotion
from ratscrew.box.play.table_view import TableView
from ratscrew.box.play.tips import FirstMatchTips
from ratscrew.box.play.twist_mode import TwistMode
from ratscrew.box.play.winner import WinnerExits, WinnerMode, winner_scene
from ratscrew.box.practice.practice_menu import Practice, PracticeExits
from ratscrew.box.practice.slap_off_mode import SlapOffMode
from ratscrew.box.service.service_menu import ServiceMode
from ratscrew.box.shared_state import Box
from ratscrew.box.voice.lines import Say
from ratscrew.box.voice.scripts import briefing_script
from ratscrew.cpu_players.profiles import parse_cpus
from ratscrew.data_folder import home
from ratscrew.language import exact_or_plain, tr
from ratscrew.match.player import Player
from ratscrew.match.series import Series
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.practice.opponents import rung_of
from ratscrew.records.model import OpenMatch
from ratscrew.seats import MOST_SEATS
from ratscrew.storage.error_log import log_error
from ratscrew_display.scene import Notice


class Flow:
    def __init__(self, box: Box) -> None:
        self.box = box
        self.match: MatchMode | None = None  # the one in progress
        exits = PartyExits(
            self.play,
            lambda *heat: SlapOffMode(box.controls, *heat).count_down(),
            partial(TwistMode, box.controls),
            self._closest_slap,
            self.lobby,
        )
        self.party = PartyFlow(box.controls, box.planner, box.names, box.notices, box.night_store, exits)
        # The seat and name of whoever has finished a match since the table was last empty.
        self._played: set[tuple[int, str]] = set()
        ways_out = PracticeExits(lambda setup, known, left: self.play(setup, known, left=left), self.lobby)
        self._practice = Practice(box.controls, box.planner, box.names, box.progress, box.records, ways_out)

    def start(
        self,
        players: int | None = None,
        typed_cpus: Sequence[str] = (),
        rules: str | None = None,
        lobby: bool = False,
        lesson: bool = False,
    ) -> Mode:
        """The first mode, given the command line's options. With none, a laptop deals and a box attracts."""
        settings, deals_at_once = self.box.settings, self.box.controls.machine.has_owner and not lobby
        cpus = parse_cpus(typed_cpus, [settings.current.cpu] * MOST_SEATS)
        if rules:
            settings.override(rules=rules, **AS_WRITTEN)
        if players or typed_cpus:
            settings.override(cpus=len(cpus), cpu=cpus[0] if cpus else settings.current.cpu)
        deal = partial(self._deal_at_once, players or 1, cpus, lobby)
        if players or typed_cpus or (rules and deals_at_once):
            return deal()
        first = deal if deals_at_once else self.attract
        if not lesson:
            return self._offer_resume(partial(self.party.offer, first))
        if self.box.controls.offers_language:  # nobody should have to sit through a lesson that they cannot read
            return self.attract(lambda _: self.lesson(first, self._first_game))
        return self.lesson(first, self._first_game)

    def _deal_at_once(self, people: int, cpus: Sequence[str], lobby: bool) -> Mode:
        box, planner = self.box, self.box.planner
        seats = () if box.controls.machine.has_fixed_seats else range(1, people + 1)
        keyless = [seat for seat in seats if seat not in box.controls.seats]
        box.people.expect(dict.fromkeys([*keyless, *range(1, people + 1)]))
        for seat in range(1, people + 1):
            box.names.welcome_back(seat)
        if keyless:
            box.notices.add(
                tr("The keyboard seats {count}. The other seats need gamepads.", count=len(box.controls.seats))
            )
        rules, players = planner.rules(), with_cpus(box.people.values(), cpus) if cpus else planner.players()
        if lobby or planner.obstacle(rules, players):
            return self.lobby()
        return self.play(planner.deal(rules, players, Series(box.settings.current.best_of)))

    def _offer_resume(self, otherwise: Next) -> Mode:
        unfinished = self._unfinished()
        if not unfinished:
            return otherwise()

        def start_afresh() -> Mode:
            if self.box.records:
                self.box.records.abandon(unfinished)
            return otherwise()

        names = ", ".join(player.name for player in unfinished.setup.players)
        resume = partial(self.play, unfinished)
        items = [Item(tr("Resume it"), resume, note=names), Item(tr("Start afresh"), start_afresh, note=names)]
        return MenuMode(self.box.controls, tr("A match was cut short"), lambda: items, resume, back_words=tr("Resume"))

    def attract(self, woken: Callable[[list[int]], Mode] | None = None) -> Mode:
        """The seats that slap go to `woken`, or else to the lobby."""
        self.box.people.seat_only(())
        self._played.clear()
        again = partial(self.attract, woken)
        return AttractMode(self.box.controls, self.box.planner, woken or self.lobby, self.service, again)

    def lobby(self, joining: Iterable[int] = (), unfinished: OpenMatch | None = None) -> Mode:
        box, self.match = self.box, None
        box.people.seat_only(box.people.values())  # CPU players give up their seats
        resume = partial(self.play, unfinished) if unfinished else None
        exits = LobbyExits(self.play, self.attract, self.service, self._ways(), resume)
        lobby = LobbyMode(box.controls, box.settings, box.planner, box.names, box.records, box.notices, exits)
        for seat in joining:
            lobby.join(seat)
        return lobby

    def _ways(self) -> list[Way]:
        """The lobby's ways to play, in the order of their rows."""
        box = self.box
        return [
            self._practice.ladder_row,
            partial(kids_row, box.controls, box.planner, self.play),
            self._party_row,
            self._practice.row,
            lambda back: Item(
                tr("How to play"),
                partial(self.lesson, back, self._first_game),
                note=tr("A one-minute lesson for the whole table"),
                picture="book",
            ),
        ]

    def _party_row(self, back: Next) -> Item:
        row = self.party.row(back)
        return replace(row, value=row.value or tr("For a crowd"), picture="party night", tile=True)

    def play(
        self,
        start: MatchSetup | OpenMatch,
        known: bool = False,
        finished: Callable[[MatchMode], Mode] | None = None,
        left: Next | None = None,
    ) -> Mode:
        """The briefing, then the match, then `finished` or the winner screen. `known` rules are only counted down.

        A match that is given up goes to `left`, or the lobby. A party night's match always goes back to the night.
        """
        box, unfinished = self.box, start if isinstance(start, OpenMatch) else None
        state = start.state() if isinstance(start, OpenMatch) else MatchState(start)
        if self.party.owns(state.setup):
            finished, left = self._party_result, self.party.given_up

        def give_up() -> Mode:
            self.match = None
            return (left or self.lobby)()

        def begin() -> Mode:
            self._practice.match_begins(state)
            self.match = MatchMode(box.controls, box.records, start, partial(self._paused, give_up), end)
            if unfinished:
                box.names.expect_back(box.people)
            self.match.tips = FirstMatchTips() if any(map(self._is_new, state.players.values())) else None
            self.match.takes_latecomers = not self.party.owns(state.setup)  # guests wait for their own game
            return self.match

        def end(match: MatchMode) -> Mode:
            self.match = None
            self._played.update((player.seat, player.name) for player in match.state.players.values())
            give_back_memory()
            return (finished or self._winner)(match)

        def leave(stay: Next) -> Mode:
            if unfinished:
                return self.lobby((), unfinished)
            return left() if left else self._leave_series(state.series, stay)

        scene = match_briefing(box.controls, state, known)
        script = [] if known else briefing_script(box.controls.voice, state.rules, state.players.values(), scene.count)
        briefing = partial(BriefingMode, box.controls, scene, begin, leave, script=script)
        return briefing(tr("Back")) if left and not unfinished else briefing()

    def _is_new(self, player: Player) -> bool:
        """Whether this is their first match, as far as we know."""
        board = self.box.records.leaderboard() if self.box.records else []
        known = player.named and any(row.name == player.name and not row.cpu for row in board)
        return not (player.cpu or known or (player.seat, player.name) in self._played)

    def lesson(self, back: Next, learnt: Callable[[Sequence[int]], Mode] | None = None) -> Mode:
        """A lesson that is skipped goes `back`. So does one that is finished, unless `learnt` takes its seats on."""
        return LessonMode(self.box.controls, self.box.settings, back, learnt or (lambda _: back()))

    def _first_game(self, learners: Sequence[int]) -> Mode:
        """After the lesson, someone alone meets the ladder's next rat, and a table is offered the quick game."""
        box = self.box
        box.people.seat_only(box.people.values())
        for seat in learners:
            if seat not in box.people:
                box.people.join(seat)
                box.names.welcome_back(seat)
        return self._practice.ladder(box.people.host) if len(box.people) == 1 else self.lobby()

    def service(self, back: Next) -> Mode:
        box = self.box
        return ServiceMode(box.controls, box.settings, box.records, box.notices, box.frame_times_ms, back)

    def recover(self, error: Exception) -> Mode:
        """After an unexpected error: log it, say so, and lead back to the lobby with the match resumable."""
        self.match = None
        logged = log_error(error, home())
        lines = (
            exact_or_plain(f"{type(error).__name__}: {error}"[:160], tr("This is a fault in Ratscrew itself.")),
            tr("The details are in ratscrew.log, in the data folder.")
            if logged
            else tr("The details are on the console."),
            tr("A match in play can be resumed from the lobby."),
        )
        page = Notice(tr("Something went wrong"), lines, "bad", self.box.people.host or 1)
        return Page(self.box.controls, page, lambda: self.lobby((), self._unfinished()), tr("Lobby"))

    def _unfinished(self) -> OpenMatch | None:
        return self.box.records.open_match() if self.box.records else None

    def _paused(self, give_up: Next, match: MatchMode) -> Mode:
        return PauseMode(
            self.box.controls, self.box.settings, self.box.notices, match, give_up, self.service, self.lesson
        )

    def _closest_slap(self, state: MatchState, then: Next) -> Mode:
        view = TableView(self.box.controls, state, self.box.clock.now_ns())
        self.box.controls.voice.recite([Say.CLOSEST_SLAP])
        return SlowMotion(self.box.controls, view, then, tr("CLOSEST SLAP"), counts=False)  # none was kept

    def _party_result(self, match: MatchMode) -> Mode:
        own_bests = self._practice.own_best_lines(match.state)
        return self.party.finished(match.state, winner_scene(match.view, self.box.clock.now_ns(), own_bests))

    def _winner(self, match: MatchMode) -> Mode:
        box, state = self.box, match.state
        if (rung := rung_of(state.setup)) is not None:
            return self._practice.climbed(state, rung)
        box.people.seat_only(state.regulars)

        def rematch() -> Mode:
            renamed = any(not player.cpu and box.people.get(player.seat) != player for player in state.regulars)
            if renamed or not box.people or box.planner.obstacle(state.rules, state.regulars):
                return self.lobby()
            return self.play(box.planner.deal(state.rules, state.regulars, state.series.continued()), known=True)

        exits = WinnerExits(rematch, partial(self._leave_series, state.series), self.attract, self.service)
        return WinnerMode(box.controls, match.view, exits, self._practice.own_best_lines(state))

    def _leave_series(self, series: Series, stay: Next) -> Mode:
        if not series.under_way:
            return self.lobby()
        return confirm(self.box.controls, tr("Give up the series?"), tr("Yes, go to the lobby"), self.lobby, stay)

"""Runs a party night: which of its screens leads to which, and what each does to the night."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from ratscrew.box.controls import Controls
from ratscrew.box.match_planner import MatchPlanner
from ratscrew.box.menus import Item, MenuMode, Page
from ratscrew.box.mode import Mode, Next
from ratscrew.box.names.known_names import EVENING_S, KnownNames
from ratscrew.box.notices import Notices
from ratscrew.box.party import rota, wording
from ratscrew.box.party.between_games import CallMode, PodiumMode, ResultMode
from ratscrew.box.party.final_places import final_places
from ratscrew.box.party.highlights import closest_slap, with_highlights
from ratscrew.box.party.host_menu import HostExits, HostMenu
from ratscrew.box.party.night_rules import rules_of, twist_of
from ratscrew.box.party.night_state import FEWEST_GUESTS, MOST_GUESTS, Finish, Night
from ratscrew.box.party.night_store import NightStore
from ratscrew.box.party.sign_up import SignUpMode
from ratscrew.box.party.standings import finishes, stayed
from ratscrew.clock import SECOND
from ratscrew.data_folder import home
from ratscrew.errors import RatscrewError
from ratscrew.language import tr, tr_plural
from ratscrew.match.player import guest, name_key
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.records.model import MatchStatus
from ratscrew.records.reading import read_match
from ratscrew_display.scene import Winner


@dataclass(frozen=True)
class PartyExits:
    """The ways out of a party night's screens. `play` is told whether the table knows the rules already.

    `slap_off` plays one heat. It is given its luck, what takes the guests' times, and where to go if it is given up.
    """

    play: Callable[[MatchSetup, bool], Mode]
    slap_off: Callable[[Random, Callable[[dict[str, int]], Mode], Next], Mode]
    twist: Callable[[str, bool, Next], Mode]  # announces one, in pictures for Snap
    slow_motion: Callable[[MatchState, Next], Mode]  # of that match's last race
    lobby: Next


def _without(night: Night, leavers: list[str]) -> Night:
    """Whoever left in the middle of a match has left the night."""
    for name in leavers:
        night = rota.leave(replace(night, called=()) if night.games else night, name)
    return night


class PartyFlow:
    def __init__(
        self,
        controls: Controls,
        planner: MatchPlanner,
        known_names: KnownNames,
        notices: Notices,
        store: NightStore,
        exits: PartyExits,
    ) -> None:
        self._controls, self._people, self._planner, self._known_names = controls, controls.people, planner, known_names
        self._notices, self._store, self._exits = notices, store, exits
        self._signed_up_ns: int | None = None  # when the last guest did, in this run of the program

    @property
    def night(self) -> Night:
        return self._store.night

    def row(self, back: Next) -> Item:
        """Its row in the lobby."""
        if self.night.begun:
            return Item(
                tr("Party night"), self.go_on, tr("Carry on"), tr("The night goes on where it was"), tone="good"
            )
        note = tr(
            "{fewest} to {most} guests take turns, and the best meet in a final", fewest=FEWEST_GUESTS, most=MOST_GUESTS
        )
        return Item(tr("Party night"), self._open, note=note)

    def offer(self, otherwise: Next) -> Mode:
        """At power-on."""
        if not self.night.begun:
            return otherwise()
        self._catch_up()
        items = [
            Item(tr("Carry on"), self.go_on, wording.this_game(self.night), self._guest_list()),
            Item(tr("Not now"), otherwise, note=tr("The night waits in the lobby")),
        ]
        return MenuMode(
            self._controls, tr("A party night is under way"), lambda: items, self.go_on, back_words=tr("Carry on")
        )

    def owns(self, setup: MatchSetup) -> bool:
        """Whether this is the match that was dealt to the called table."""
        table = {(place.seat, place.name) for place in self.night.called}
        return setup.seed == self.night.seed and table == {(player.seat, player.name) for player in setup.players}

    def score(self, state: MatchState) -> None:
        """The called table's match is over."""
        table = self.night.called
        night = rota.finish(with_highlights(self.night, state), finishes(table, state))
        self._change(_without(night, [place.name for place in table if not stayed(place, state)]))

    def given_up(self) -> Mode:
        """The called table's match was ended, and is played again. But if all save one walked out, that one has won."""
        night = self.night
        stayers = [place for place in night.called if place.seat in self._people]
        leavers = [place for place in night.called if place not in stayers]
        if len(stayers) == 1:
            order = (Finish(place.name, place.seat, 1 if place in stayers else 2, 0) for place in (*stayers, *leavers))
            night = rota.finish(night, list(order))
        if not leavers:
            return self.menu()
        self._change(_without(night, [place.name for place in leavers]))
        return self.go_on()

    def _catch_up(self) -> None:
        """The power may have gone between a match's last pile and its points."""
        with contextlib.suppress(RatscrewError):
            last = read_match(home()) if self.night.seed >= 0 else None
            if last and last.state is MatchStatus.FINISHED and self.owns(last.setup):
                self.score(MatchState.after(last.setup, last.entries))

    def finished(self, state: MatchState, winner: Winner) -> Mode:
        self.score(state)
        if not self.night.over:
            return ResultMode(self._controls, self.night, winner, self.go_on)
        return self._closest_slap(self.go_on) if self.night.closest else self.go_on()

    def _closest_slap(self, then: Next) -> Mode:
        assert self.night.closest
        return self._exits.slow_motion(closest_slap(self.night.closest, rules_of(self.night)), then)

    def go_on(self) -> Mode:
        """Call the next table, or show the podium."""
        if not self.night.begun:
            self._change(rota.begin(self.night, self._luck()))
        night = self.night
        if night.over:
            return PodiumMode(self._controls, night, self._end, self._closest_slap if night.closest else None)
        seats = [place.seat for place in night.called]
        self._known_names.expect_back(seats)
        self._people.seat_afresh(self._known_names.player(place.seat, place.name) for place in night.called)
        if not self._controls.machine.has_owner:  # a laptop's seats keep their usual names
            self._known_names.remember_seats()
        return CallMode(self._controls, night, max(self._places(), *seats), self._deal, self.menu)

    def menu(self) -> Mode:
        exits = HostExits(self.go_on, self.menu, self._sign_up, self._lobby, self._end)
        return HostMenu(self._controls, self._notices, lambda: self.night, self._change, self._places(), exits)

    @property
    def _fitted(self) -> int:
        """The seats that need no gamepad."""
        return self._controls.places_to_join()

    def _places(self) -> int:
        return max([self._fitted, *self._people.pad_seats])

    def _change(self, night: Night) -> None:
        self._store.keep(replace(night, seed=-1))  # a match that was dealt before the change no longer counts

    def _guest_list(self) -> str:
        names = ", ".join(self.night.here)
        return names if len(names) < 110 else names[:105] + "…"

    def _open(self) -> Mode:
        """Guests who signed up before a restart, or on another evening, may not be here. So it asks about them."""
        self._store.refresh()
        if self.night.begun:
            return self.offer(self._exits.lobby)
        last_ns, now_ns = self._signed_up_ns, self._controls.clock.now_ns()
        if not self.night.guests or (last_ns is not None and now_ns - last_ns < EVENING_S * SECOND):
            return self._sign_up_the_lobby()

        def start_afresh() -> Mode:
            self._change(replace(self.night, guests=()))
            return self._sign_up_the_lobby()

        title = tr_plural("{count} guest signed up earlier", "{count} guests signed up earlier", len(self.night.here))
        items = [
            Item(tr("Start afresh"), start_afresh, note=self._guest_list()),
            Item(tr("Keep them"), self._sign_up_the_lobby, note=self._guest_list()),
        ]
        return MenuMode(self._controls, title, lambda: items, self._exits.lobby) if self.night.here else start_afresh()

    def _sign_up_the_lobby(self) -> Mode:
        """Whoever is in the lobby is the first to sign up."""
        seated = list(self._people.values())
        for player in seated:
            if player.has_own_name and player.name not in self.night.here:
                self._add(player.name)
        mode = self._sign_up()
        for player in seated:
            if not player.has_own_name:
                mode.offer(player.seat)
            elif player.name in self.night.here:
                mode.welcome(player.seat, player.name)
        return mode

    def _sign_up(self) -> SignUpMode:
        self._people.seat_only(())
        self._fit_seats()
        return SignUpMode(
            self._controls, self._known_names, lambda: self.night, self._places, self._add, self._signed_up
        )

    def _signed_up(self) -> Mode:
        self._fit_seats()
        return self.go_on() if self.night.begun else self.menu()

    def _fit_seats(self) -> None:
        if not self.night.begun and self.night.seats != self._places():
            self._change(replace(self.night, seats=self._places()))

    def _add(self, name: str) -> bool:
        night = self.night
        name = next((guest.name for guest in night.guests if name_key(guest.name) == name_key(name)), name)
        if name in night.here:
            self._notices.add(tr("{name} is playing already. Take another name.", name=name))
        elif len(night.here) >= MOST_GUESTS:
            self._notices.add(tr("The night is full: it takes {count} guests.", count=MOST_GUESTS))
        else:
            self._change(rota.arrive(night, name))
            self._signed_up_ns = self._controls.clock.now_ns()
            if night.begun and name not in rota.owed(self.night):
                self._notices.add(tr("Only the final is left. For {name} to play, raise “Games each”.", name=name))
            return True
        return False

    def _luck(self) -> Random:
        """Luck that follows the box's own seed."""
        return Random(self._planner.deal(rules_of(self.night), map(guest, (1, 2))).seed)

    def _heat_played(self, times_ms: dict[str, int]) -> Mode:
        tied = final_places(self.night).tied
        self._change(rota.finish_heat(self.night, times_ms))
        return Page(self._controls, wording.slap_off_sheet(self.night, tied), self.go_on, tr("Who is next?"))

    def _deal(self) -> Mode:
        night = self.night
        if night.stage == "slap-off":
            return self._exits.slap_off(self._luck(), self._heat_played, self.menu)
        if twist := twist_of(night):
            return self._exits.twist(twist, bool(rules_of(night).pictures), self._play)
        return self._play()

    def _play(self) -> Mode:
        night = self.night
        setup = self._planner.deal(rules_of(night), self._people.values())
        self._store.keep(replace(night, seed=setup.seed))
        return self._exits.play(setup, all(night.played[place.name] for place in night.called))

    def _end(self) -> Mode:
        night = self.night
        self._change(Night(night.seats, night.games_each, night.rules, night.minutes, night.twists))
        return self._lobby()

    def _lobby(self) -> Mode:
        if self._controls.machine.has_owner:  # whoever joins at the first seat is its owner again
            self._people.seat_only(())
        return self._exits.lobby()

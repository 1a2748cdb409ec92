"""The lobby: slap to join, name yourself, and let the first joiner choose the game."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import IDLE_NS
from ratscrew.box.lobby.custom_page import GameOptions
from ratscrew.box.lobby.leaderboard import leaderboard
from ratscrew.box.match_planner import MatchPlanner
from ratscrew.box.menu_gestures import SEAT_BUTTONS, Act, Gesture
from ratscrew.box.menu_navigation import join_key
from ratscrew.box.menus import Item, MenuMode, Page, quit_items
from ratscrew.box.mode import Action, Keyboard, Mode, Next
from ratscrew.box.names.known_names import KnownNames
from ratscrew.box.names.picker import NamePickers, typing_actions
from ratscrew.box.notices import Notices
from ratscrew.clock import MS
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import Role
from ratscrew.language import tr
from ratscrew.match.player import Player
from ratscrew.match.series import Series
from ratscrew.match.setup import MatchSetup
from ratscrew.records.records import Records
from ratscrew.storage.settings import SettingsStore
from ratscrew_display.scene import Cue, Lobby, LobbySeat

JOINING_NS = 600 * MS  # the rest of a joining flurry chooses nothing

Way = Callable[[Next], Item]  # a way to play: its tile or button in the lobby, given the way back there


@dataclass(frozen=True)
class LobbyExits:
    """The ways out of the lobby."""

    play: Callable[[MatchSetup], Mode]
    attract: Next
    service: Callable[[Next], Mode]
    ways: Sequence[Way]
    resume: Next | None = None


class LobbyMode(MenuMode):
    def __init__(
        self,
        controls: Controls,
        settings: SettingsStore,
        planner: MatchPlanner,
        known_names: KnownNames,
        records: Records | None,
        notices: Notices,
        exits: LobbyExits,
    ) -> None:
        self._people, self._settings, self._planner = controls.people, settings, planner
        self._known_names, self._records, self._notices, self._exits = known_names, records, notices, exits
        super().__init__(
            controls,
            tr("Lobby"),
            self._items,
            self._begin,
            owner=lambda: self._people.host,
            repeat=True,
        )
        self._options = GameOptions(controls, settings, planner, known_names, self.again)
        known_names.lobby_opened()
        self._customising = False
        self._pickers = NamePickers(known_names, self.cues, known_names.give, self._leave)
        self._joined_ns: dict[int, int] = {}

    def join(self, seat: int) -> None:
        self._people.join(seat)
        self._known_names.welcome_back(seat)
        self.touched_ns = self._joined_ns[seat] = self.controls.clock.now_ns()
        self.cues.append(Cue("join", seat))
        self.changed = True

    def step(self, intake: Intake) -> Mode | None:
        joining = [p for p in intake.presses if p.button.role is Role.SLAP and p.button.seat not in self._people]
        for press in joining:
            self.join(press.button.seat)
        if joining:
            intake = replace(intake, presses=[press for press in intake.presses if press not in joining])
        return super().step(intake)

    def keyboard(self) -> Keyboard:
        return Keyboard.TEXT if self._pickers.typist else Keyboard.MENU

    def steer(self, gesture: Gesture) -> Mode | None:
        """Ignore the buttons of an empty seat, and the rest of the flurry of slaps with which someone joined."""
        seat = gesture.seat
        if gesture.act in SEAT_BUTTONS and seat not in self._people:
            return None
        if gesture.act is Act.CHOOSE and self.now_ns - self._joined_ns.get(seat, -JOINING_NS) < JOINING_NS:
            return None
        return super().steer(gesture)

    def actions(self) -> list[Action]:
        start = Action(tr("Quick game") if self._people else "", (Act.START,), self._begin)
        service = Action(tr("Service"), (Act.HOLD_START,), lambda: self._exits.service(self.again))
        on_panels = Action("", (Act.SEAT, *SEAT_BUTTONS, Act.UP, Act.DOWN, Act.BACK), handle=self._work_panel)
        if self._pickers.typist:
            return [*typing_actions(self._pick), start, on_panels]
        if self._people.host in self._pickers:
            return [
                Action(tr("Next"), (Act.UP, Act.DOWN, Act.MOVE), handle=self._pick),
                Action(tr("Take it"), (Act.ENTER, Act.CHOOSE), handle=self._pick),
                Action(tr("Cancel"), (Act.BACK,), handle=self._pick),
                start,
                service,
                on_panels,
            ]
        rows = self.cursor.actions(self._work_rows)
        if not self._people:  # a seat's buttons can only join
            rows = [replace(each, acts=tuple(act for act in each.acts if act not in SEAT_BUTTONS)) for each in rows]
            if not self.controls.at_keyboard:
                rows.append(Action(tr("Join"), (Act.ANY_SLAP,)))
        return [*rows, *self.back_actions(), start, service, on_panels]

    def back_actions(self) -> list[Action]:
        if self._customising:
            return [Action(tr("Back"), (Act.BACK,), handle=self._back_out)]
        can_quit = quit_items(self.controls, self.again)
        return [Action(tr("Go to Quit"), (Act.BACK,), handle=self._back_out)] if can_quit else []

    def _back_out(self, gesture: Gesture) -> None:
        if gesture.seat in self._pickers:
            self._work_panel(gesture)
        elif self._customising:
            self._turn_page()
        elif not gesture.seat:
            self.cursor.row = len(self._items()) - 1

    def _work_rows(self, gesture: Gesture) -> Mode | None:
        host = self._people.host
        if gesture.seat not in (0, host):
            return self._work_panel(gesture)
        mode = self._work(gesture)
        if not gesture.seat and host in self._pickers:  # "Your name" was chosen from the keyboard
            self._pick_name(host, typing=True)
        return mode

    def _pick(self, gesture: Gesture) -> Mode | None:
        """Work the picker that the legend is about, unless the gesture is another seat's."""
        if gesture.seat:
            return self._work_panel(gesture)
        self._pickers.act(self._pickers.typist or self._people.host, gesture, self.now_ns)
        return None

    def _work_panel(self, gesture: Gesture) -> Mode | None:
        """Join, or pick a name, at one seat."""
        seat = gesture.seat
        if gesture.act is Act.SEAT:
            if seat in self._people:
                self._pick_name(seat, typing=True)
            elif seat <= len(self.scene().seats) or self.controls.layout == "tv":
                self.join(seat)
        elif seat in self._pickers:
            self._pickers.act(seat, gesture, self.now_ns)
        elif seat and seat == self._people.host:  # while someone else types
            return self._work(gesture)
        elif gesture.act is Act.MOVE:
            self._pick_name(seat)
        return None

    def tick(self) -> Mode | None:
        return self._exits.attract() if self.now_ns - self.touched_ns > IDLE_NS else None

    def _pick_name(self, seat: int, typing: bool = False) -> None:
        swaps = [player.name for player in self._people.values() if player.has_own_name and player.seat != seat]
        self._pickers.open(seat, self._names(), swaps, typing)

    def _names(self) -> list[str]:
        return [player.name for player in self._people.values()]

    def _leave(self, seat: int) -> None:
        if seat == self._people.host:
            self.cursor.row = 0
        self._people.leave(seat)
        self._known_names.remember_seats(left=seat)

    def _items(self) -> list[Item]:
        controls, host = self.controls, self._people.get(self._people.host)
        if not host:
            join = Item(
                tr("Join") if controls.machine.has_keyboard else tr("Slap to join"),
                partial(self.join, 1),
                note=tr("The first to join chooses the game"),
            )
            return [join, *quit_items(controls, self.again)] if controls.machine.has_keyboard else [join]
        if self._customising:
            return [
                *self._options.items(),
                Item(tr("Play"), self._begin, tone="good"),
                Item(tr("Back"), self._turn_page),
            ]
        resume, rows = self._exits.resume, [way(self.again) for way in self._exits.ways]
        ways = [replace(row, choose=partial(self._go, row)) for row in rows]
        games = [
            Item(
                tr("Quick game"),
                self._begin,
                self._options.summary(),
                tr("Everyone at the table plays. To change the rules, choose Custom."),
                picture="quick game",
                tile=True,
            )
        ]
        if resume:
            note = tr("It goes on from the last pile taken")
            games.insert(0, Item(tr("Resume the last match"), resume, note=note, picture="resume", tile=True))
        return [
            *games,
            Item(
                tr("Your name"),
                lambda: self._pick_name(host.seat),
                host.name,
                tr("Take a name, or leave the table"),
                picture="name",
            ),
            *(way for way in ways if way.tile),
            Item(
                tr("Leaderboard"),
                lambda: Page(controls, leaderboard(self._records, host.seat), self.again),
                note=tr("Wins and best slaps"),
                picture="podium",
            ),
            *(way for way in ways if not way.tile),
            Item(
                tr("Custom"),
                self._turn_page,
                note=tr("Rules, CPU players, head starts, screen and sound"),
                picture="sliders",
            ),
            *(replace(item, picture="door") for item in quit_items(controls, self.again)),
        ]

    def _turn_page(self) -> None:
        """Turn between the ways to play and the long list of settings. People can join and take names on both."""
        self._customising, self.cursor.row = not self._customising, 0
        self.title = tr("Custom") if self._customising else tr("Lobby")

    def _keep_names(self) -> None:
        self._pickers.close_all(self._names())
        self._known_names.remember_seats()

    def _go(self, way: Item) -> Mode | None:
        self._keep_names()
        return way.choose()

    def _begin(self) -> Mode:
        planner = self._planner
        self._keep_names()
        planner.reread_rules()
        rules, players = planner.rules(), planner.players()
        if why_not := planner.obstacle(rules, players):
            self._notices.add(why_not)
            return self
        return self._exits.play(planner.deal(rules, players, Series(self._settings.current.best_of)))

    def scene(self) -> Lobby:
        players = {player.seat: player for player in self._planner.players()}
        places = self.controls.places_to_join(players)
        return Lobby(tuple(self._place(seat, players) for seat in range(1, places + 1)), self.menu())

    def _place(self, seat: int, players: dict[int, Player]) -> LobbySeat:
        controls, panel = self.controls, self.controls.seat_panel(seat, players.get(seat))
        key = join_key(controls, seat)
        if seat not in self._people:  # a CPU player gives its seat up to a person
            keys, status = (
                controls.seat_panel(seat, None),
                tr("Press {key} to join", key=key) if key else tr("Slap to join"),
            )
            status = tr("CPU. {status}", status=status) if seat in players else status
            panel = replace(panel, status=status, flip_key=keys.flip_key, slap_key=keys.slap_key)
        elif seat != self._people.host:
            panel = replace(panel, status=self._how_to_name(seat, by_number=bool(key)))
        return self._pickers.on_panel(replace(panel, lamp=seat in self._people), seat == self._people.host)

    def _how_to_name(self, seat: int, by_number: bool) -> str:
        named = self._people[seat].has_own_name
        if by_number:
            return tr("Not you? Press {key}", key=seat) if named else tr("Press {key} for a name", key=seat)
        if seat in self.controls.one_button:
            return tr("Not you? Tap") if named else tr("Tap for a name")
        return tr("Not you? Flip") if named else tr("Flip for a name")

    def lamps(self) -> Set[int]:
        return self._people.keys()

"""Turns the settings and the people at the table into a match: its rules, its players and its deal."""

from collections.abc import Iterable, Sequence, Set
from pathlib import Path
from random import Random

from ratscrew.box.controls import Controls
from ratscrew.box.notices import Notices
from ratscrew.cpu_players.profiles import STRENGTHS
from ratscrew.engine.position import deal
from ratscrew.engine.rules import PACES, RuleSet
from ratscrew.errors import RatscrewError
from ratscrew.formats.rule_keys import with_keys
from ratscrew.formats.rule_warnings import rule_warnings
from ratscrew.formats.rules_file import PRESETS, load_rules, own_rules_files
from ratscrew.language import exact_or_plain, tr
from ratscrew.match.player import Player, name_key
from ratscrew.match.series import Series
from ratscrew.match.setup import MatchSetup
from ratscrew.practice.opponents import OPPONENTS
from ratscrew.seats import MOST_SEATS, MOST_SEATS_FACE_UP, SEATS
from ratscrew.storage.settings import SettingsStore

QUICK_RULES = "party"  # until the host chooses others
AS_WRITTEN = dict.fromkeys(("patterns", "pace", "decks", "minutes", "piles"))  # settings that leave a rule set as it is


def rule_sets() -> list[str]:
    """The presets, then the table's own files."""
    return [*PRESETS, *map(str, own_rules_files())]


def _rat_for(cpu: str, taken: Set[str]) -> str:
    """The name of the free rat that plays most like this CPU player. There are as many rats as seats."""

    def strength(profile: str) -> int:
        return list(STRENGTHS).index(profile.partition(":")[0])

    free = [rat for rat in OPPONENTS if name_key(rat.name) not in taken]
    return min(free, key=lambda rat: (abs(strength(rat.cpu) - strength(cpu)), rat.cpu != cpu)).name


def with_cpus(people: Iterable[Player], cpus: Sequence[str]) -> tuple[Player, ...]:
    """CPU players take the first free seats. Each is one of the ladder's rats, and none has a person's name."""
    players = {player.seat: player for player in people}
    free = [seat for seat in SEATS if seat not in players]
    for seat, cpu in zip(free, cpus, strict=False):
        players[seat] = Player(seat, _rat_for(cpu, {name_key(player.name) for player in players.values()}), cpu)
    return tuple(players[seat] for seat in sorted(players))


class MatchPlanner:
    def __init__(self, controls: Controls, settings: SettingsStore, notices: Notices, rng: Random) -> None:
        self._controls, self._people, self._settings, self._notices = controls, controls.people, settings, notices
        self._rng = rng
        self._read: tuple[str, RuleSet | None] = ("", None)  # the rules file last read; None if it was bad

    @property
    def cpu_counts(self) -> range:
        """Enough for a game, and no more than there are seats for: round a face-up screen, the box's own seats."""
        controls, people = self._controls, max(1, len(self._people))
        room = MOST_SEATS
        if controls.layout == "table":
            spare = [] if controls.machine.has_fixed_seats else [MOST_SEATS_FACE_UP]
            room = controls.places([*self._people, *spare])
        return range(max(0, 2 - people), room - people + 1)

    @property
    def cpu_count(self) -> int:
        return max(self.cpu_counts[0], min(self._settings.current.cpus, self.cpu_counts[-1]))

    def rules(self) -> RuleSet:
        """The chosen rule set, with the lobby's changes to it."""
        settings = self._settings.current
        keys = {key: getattr(settings, key) for key in ("patterns", "decks", "minutes", "piles")}
        changed = {key: value for key, value in keys.items() if value is not None}
        rules = self._load(settings.rules or QUICK_RULES) or load_rules(QUICK_RULES)
        return with_keys(rules, changed | (PACES[settings.pace] if settings.pace else {}))

    def reread_rules(self) -> None:
        """The file may have been edited."""
        self._read = ("", None)

    def _load(self, name: str) -> RuleSet | None:
        if self._read[0] != name:
            file = Path(name).name
            try:
                self._read = (name, rules := load_rules(name))
                for warning in rule_warnings(rules):
                    plain = tr("A pattern in {file} can never occur. Check it with `ratscrew rules`.", file=file)
                    self._notices.add(exact_or_plain(warning, plain))
            except RatscrewError as error:
                self._read = (name, None)
                plain = tr("{file} cannot be used. Check it with `ratscrew rules`.", file=file)
                self._notices.add(exact_or_plain(str(error).replace(name, file), plain))
        return self._read[1]

    def players(self) -> tuple[Player, ...]:
        count = 1 if self.rules().self_paced and len(self._people) == 1 else self.cpu_count
        return with_cpus(self._people.values(), [self._settings.current.cpu] * count if self._people else [])

    def obstacle(self, rules: RuleSet, players: Sequence[Player]) -> str:
        """Why these players cannot start a match under these rules, if they cannot."""
        if len(players) < 2:
            return tr("Slap to join first.")
        if rules.self_paced and sorted((player.seat, bool(player.cpu)) for player in players) != [
            (1, False),
            (2, True),
        ]:
            return tr("A duel is one person, at seat 1, against one CPU. Move there, or choose other rules.")
        if rules.self_paced and 1 in self._controls.one_button:
            return tr("A duel needs a flip button. Choose other rules.")
        return ""

    def deal(self, rules: RuleSet, players: Iterable[Player], series: Series | None = None) -> MatchSetup:
        """Every seat has a hand, if only an empty one, so that a latecomer can slap in."""
        players, series = tuple(sorted(players, key=lambda player: player.seat)), series or Series()
        seed = self._rng.getrandbits(48)
        position = deal(rules, 2 if rules.self_paced else MOST_SEATS, Random(seed), [player.seat for player in players])
        wins = tuple(series.wins.get(seat, 0) for seat in SEATS) if series.under_way else ()
        return MatchSetup(rules, position, players, seed, series.best_of, wins)

"""How far each person has climbed the ladder, and their best drills."""

from zlib import crc32

from ratscrew.engine.rules import RuleSet
from ratscrew.match.player import Player
from ratscrew.practice.opponents import OPPONENTS
from ratscrew.records.roster import Person
from ratscrew.records.roster_store import RosterStore


class Progress:
    """It is kept in each person's record. Someone with no name keeps it by seat, until they go or take a name."""

    def __init__(self, roster: RosterStore) -> None:
        self._roster = roster
        self._unnamed: dict[int, Person] = {}

    def beaten(self, player: Player) -> int:
        """How many of the ladder's opponents they have beaten."""
        return max(0, min(self._of(player).beaten, len(OPPONENTS)))

    def best_drill_ms(self, player: Player, rules: RuleSet) -> int | None:
        """Their best typical time in a drill of these patterns."""
        return self._of(player).drills_ms.get(_drill_key(rules))

    def beat(self, player: Player, rung: int) -> None:
        self._add(player, rung + 1, {})

    def drilled(self, player: Player, rules: RuleSet, typical_ms: int) -> None:
        self._add(player, 0, {_drill_key(rules): typical_ms})

    def hand_over(self, seat: int, heir: Player | None) -> None:
        """The seat's nameless guest has gone, or has taken a name. That gets their progress, unless it has some."""
        if (done := self._unnamed.pop(seat, None)) and heir and not (self._of(heir).beaten or self._of(heir).drills_ms):
            self._add(heir, done.beaten, done.drills_ms)

    def _of(self, player: Player) -> Person:
        found = self._roster.current.find(player.name) if player.named else self._unnamed.get(player.seat)
        return found or Person(player.name)

    def _add(self, player: Player, beaten: int, drills_ms: dict[str, int]) -> None:
        if player.named:
            self._roster.change(lambda roster: roster.add_progress(player.name, beaten, drills_ms))
        else:
            self._unnamed[player.seat] = self._of(player).with_progress(beaten, drills_ms)


def _drill_key(rules: RuleSet) -> str:
    """A table's own patterns go in as a checksum of their cards, which bounds the key's length."""
    own = [f"{crc32(' '.join(map(str, cards)).encode()):08x}" for _, cards in rules.custom]
    return " ".join(sorted([*rules.patterns, *own]))

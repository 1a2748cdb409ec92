"""Converts a match to and from text: its setup is a JSON object, and each entry a JSON array on its own line.

Every field is spelled out here, so that our classes may change and old records still read.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import defstruct

from ratscrew.engine.events import Claim, Cost, Ending, Penalty, Take
from ratscrew.engine.patterns import Pattern
from ratscrew.engine.position import Position
from ratscrew.engine.rules import RuleSet
from ratscrew.errors import RatscrewError
from ratscrew.formats.notation import parse_cards, write_cards
from ratscrew.formats.rule_keys import as_keys, with_keys
from ratscrew.inputs.signals import Button, Press, Role, Timing
from ratscrew.match.events import Joined, Restarted
from ratscrew.match.player import HeadStart, Player
from ratscrew.match.setup import MatchSetup
from ratscrew.records.database import FORMAT
from ratscrew.records.model import Checkpoint, Entry
from ratscrew.referee.facts import (
    Barred,
    HeadStartSet,
    Hidden,
    Laid,
    Left,
    Over,
    Penalised,
    Reason,
    Resumed,
    Ruling,
    Shown,
    Taken,
    Verdict,
)
from ratscrew.words import printable

_dumps = json.JSONEncoder(separators=(",", ":")).encode
_cards = lru_cache(256)(parse_cards)
_PLAIN: dict[str, Any] = {
    "hidden": Hidden,
    "barred": Barred,
    "head-start": HeadStartSet,
    "head-start-to-par": HeadStartSet,
    "resumed": Resumed,
    "left": Left,
    "over": Over,
    "restarted": Restarted,
}
_BAD_VALUES = (msgspec.DecodeError, RatscrewError, LookupError, RecursionError)  # lookups: of a kind, pattern or card


class DamagedMatchError(Exception):
    """One match is damaged. The rest of the file may be sound."""


class _StoredSetup(msgspec.Struct):
    name: str
    rules: dict[str, Any]
    position: list[Any]  # its hands, which come first, say how many seats to check the rest against
    players: list[Any]
    seed: int
    best_of: int
    wins: tuple[int, ...]
    demo: bool
    format: int = 1


@cache
def _field_types(seats: int) -> dict[str, Any]:
    """What follows each line's kind and time, in a match with this many seats."""
    array: Any = tuple  # these types are made at run time, for msgspec alone
    seat, seat_or_0 = (Annotated[int, msgspec.Meta(ge=least, le=seats)] for least in (1, 0))
    hands = Annotated[list[str], msgspec.Meta(min_length=seats, max_length=seats)]
    take = array[seat, Claim, str, str, array[array[seat, int], ...]]
    position = defstruct(
        "StoredPosition",
        [
            *(("hands", hands), ("burned", str), ("leader", seat)),
            *(("strikes", array[int, ...]), ("piles_won", array[int, ...]), ("cards_laid", int)),
            *(("sitting_out", array[int, ...], ()), ("players", int, 0)),  # since format 3
        ],
        array_like=True,
    )
    return {
        "press": array[array[Role, int, str, int, int, int]],
        "laid": array[seat, str, bool],
        "shown": array[str, bool],
        "ruling": array[array[Role, seat, str, int, int, int], Verdict, Reason, list[str], str, int, bool],
        "penalty": array[seat, Cost, str, seat_or_0, take | None, bool],
        "taken": array[take, int],
        "hidden": array[bool],
        "barred": array[seat, int],
        "head-start": array[seat, int],
        "head-start-to-par": array[seat, int, int],
        "resumed": array[()],
        "left": array[seat],
        "over": array[seat_or_0, Ending],
        "checkpoint": array[position, int],
        "joined": array[array[seat, str, str, HeadStart, bool]],
        "restarted": array[()],
    }


def write_setup(setup: MatchSetup) -> str:
    rules, players = setup.rules, [_write_player(player) for player in setup.players]
    table = printable(rules.name), as_keys(rules), _write_position(setup.position), players
    stored = _StoredSetup(*table, setup.seed, setup.best_of, setup.wins, setup.demo, FORMAT)
    return _dumps(msgspec.structs.asdict(stored))


def with_players(sound_setup: str, players: Iterable[Player]) -> str:
    """A stored setup with other players, and all else just as it was written."""
    return _dumps(json.loads(sound_setup) | {"players": [_write_player(player) for player in players]})


def format_begun_in(sound_setup: str) -> int:
    return msgspec.json.decode(sound_setup, type=_StoredSetup).format


def read_setup(text: str) -> MatchSetup:
    try:
        stored = msgspec.json.decode(text, type=_StoredSetup)
        types = _field_types(len(msgspec.convert(stored.position[0], list[str])))
        position = _read_position(msgspec.convert([stored.position, 0], types["checkpoint"])[0])
        players = tuple(_read_player(*msgspec.convert([each], types["joined"])[0]) for each in stored.players)
        rules = _read_rules(printable(stored.name), _dumps(stored.rules))
    except _BAD_VALUES as error:
        raise DamagedMatchError(error) from None
    return MatchSetup(rules, position, players, stored.seed, stored.best_of, stored.wins, stored.demo)


@lru_cache(32)  # checking every key is the greater part of listing a match, and most share their rules
def _read_rules(name: str, keys: str) -> RuleSet:
    return with_keys(RuleSet(name), json.loads(keys))


def write_entry(entry: Entry, zero_ns: int) -> str:
    kind, *fields = _write_fields(entry)
    return _dumps([kind, entry.at_ns - zero_ns, *fields])


def read_entries(lines: Iterable[str], setup: MatchSetup) -> list[Entry]:
    types, patterns = _field_types(len(setup.position.hands)), {each.name: each for each in setup.rules.in_play}
    try:
        return [_read_entry(msgspec.json.decode(line, type=list), types, patterns) for line in lines]
    except _BAD_VALUES as error:
        raise DamagedMatchError(error) from None


def _write_fields(entry: Entry) -> tuple[object, ...]:
    match entry:
        case Press():
            return "press", _write_press(entry)
        case Laid():
            return "laid", entry.seat, str(entry.card), entry.automatic
        case Shown():
            return "shown", str(entry.card), entry.again
        case Ruling():
            names = [pattern.name for pattern in entry.patterns]
            judged = names, write_cards(entry.cards), entry.reaction_ns, entry.dead_heat
            return "ruling", _write_press(entry.press), entry.verdict, entry.reason, *judged
        case Penalised(penalty=paid):
            take = paid.take and _write_take(paid.take)
            return "penalty", paid.seat, paid.cost, write_cards(paid.cards), paid.to_seat, take, entry.out_of_turn
        case Taken():
            return "taken", _write_take(entry.take), entry.unseen
        case Hidden():
            return "hidden", entry.lost
        case Barred():
            return "barred", entry.seat, entry.cards
        case HeadStartSet() if entry.par_ns:
            return "head-start-to-par", entry.seat, entry.head_start_ns, entry.par_ns
        case HeadStartSet():
            return "head-start", entry.seat, entry.head_start_ns
        case Resumed():
            return ("resumed",)
        case Left():
            return "left", entry.seat
        case Over():
            return "over", entry.winner, entry.ending
        case Checkpoint():
            return "checkpoint", _write_position(entry.position), entry.played_ns
        case Joined():
            return "joined", _write_player(entry.player)
        case Restarted():
            return ("restarted",)


def _read_entry(line: list[Any], types: Mapping[str, Any], patterns: Mapping[str, Pattern]) -> Entry:
    kind, at_ns = msgspec.convert(line[:2], tuple[str, int])
    fields: list[Any] = [kind, *msgspec.convert(line[2:], types[kind])]
    match fields:
        case "press", press:
            return _read_press(at_ns, *press)
        case "laid", seat, card, automatic:
            return Laid(at_ns, seat, _cards(card)[0], automatic)
        case "shown", card, again:
            return Shown(at_ns, _cards(card)[0], again)
        case "ruling", press, verdict, reason, names, cards, reaction_ns, dead_heat:
            made = tuple(patterns[name] for name in names)
            return Ruling(_read_press(at_ns, *press), verdict, reason, made, _cards(cards), reaction_ns, dead_heat)
        case "penalty", seat, cost, cards, to_seat, take, out_of_turn:
            penalty = Penalty(seat, cost, _cards(cards), to_seat, take and _read_take(*take))
            return Penalised(at_ns, penalty, out_of_turn)
        case "taken", take, unseen:
            return Taken(at_ns, _read_take(*take), unseen)
        case "checkpoint", position, played_ns:
            return Checkpoint(at_ns, _read_position(position), played_ns)
        case "joined", player:
            return Joined(at_ns, _read_player(*player))
    entry: Entry = _PLAIN[kind](at_ns, *fields[1:])
    return entry


def _read_take(seat: int, claim: Claim, burned: str, laid: str, shares: tuple[tuple[int, int], ...]) -> Take:
    return Take(seat, claim, _cards(burned), _cards(laid), shares)


def _write_take(take: Take) -> tuple[Any, ...]:
    return take.seat, take.claim, write_cards(take.burned), write_cards(take.laid), take.shares


def _write_press(press: Press) -> tuple[Any, ...]:
    button, timing = press.button, press.timing
    return button.role, button.seat, timing.name, timing.resolution_ns, timing.clock_error_ns, press.blur_ns


def _read_press(at_ns: int, role: Role, seat: int, name: str, resolution_ns: int, error_ns: int, blur_ns: int) -> Press:
    return Press(Button(role, seat), at_ns, Timing(name, resolution_ns, error_ns), blur_ns)


def _write_player(player: Player) -> tuple[Any, ...]:
    return player.seat, printable(player.name), printable(player.cpu), player.head_start, player.named


def _read_player(seat: int, name: str, cpu: str, head_start: HeadStart, named: bool) -> Player:
    return Player(seat, printable(name), printable(cpu), named=named).with_head_start(head_start)


def _write_position(at: Position) -> list[Any]:
    cards = list(map(write_cards, at.hands)), write_cards(at.burned)
    return [*cards, at.leader, at.strikes, at.piles_won, at.cards_laid, at.sitting_out, at.players]


def _read_position(stored: msgspec.Struct) -> Position:
    hands, burned, *counts = msgspec.structs.astuple(stored)
    return Position(tuple(map(parse_cards, hands)), parse_cards(burned), *counts)

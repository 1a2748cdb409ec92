"""Turns the options of `ratscrew simulate` into a SimulationSetup."""

import re
from collections.abc import Sequence

from ratscrew.cpu_players.profiles import parse_cpu
from ratscrew.engine.position import MOST_HANDS, Position
from ratscrew.errors import RatscrewError, did_you_mean, quoted
from ratscrew.formats.notation import parse_deal
from ratscrew.formats.rule_keys import check_seats
from ratscrew.formats.rules_file import load_rules
from ratscrew.formats.text import located
from ratscrew.match.player import AUTO, HEAD_STARTS_MS, LONGEST_FIXED_MS, HeadStart, Player
from ratscrew.simulation.play import LONGEST_GAME_CARDS, SimulationSetup

STAND_IN = "steady:reflex"  # for a person at a party
LONGEST_FOREGONE_CARDS = 500_000  # such a deal is played once, so it can be followed further


def is_foregone(setup: SimulationSetup) -> bool:
    """A typed deal with nothing to slap goes the same way every time."""
    return setup.position is not None and not setup.rules.in_play


def read_setup(
    rules_name: str, players: int | None, cpus: Sequence[str], head_starts: Sequence[str], deal: str | None, seed: int
) -> SimulationSetup:
    rules = load_rules(rules_name)
    position = None if deal is None else _read_deal(deal, players)
    named = [parse_cpu(each) for each in _split(cpus)] or [STAND_IN]
    seats = len(position.hands) if position else players or min(max(2, len(named)), MOST_HANDS)
    if len(named) > seats:
        raise RatscrewError(f"--cpu names {len(named)} players for {seats} seats", "Name at most one for each seat.")
    check_seats(rules, seats)
    named += named[-1:] * (seats - len(named))
    given = _read_head_starts(_split(head_starts), seats)
    table = tuple(Player(n, f"Seat {n}", cpu).with_head_start(given.get(n, 0)) for n, cpu in enumerate(named, 1))
    foregone = is_foregone(SimulationSetup(rules, table, seed, position))
    return SimulationSetup(rules, table, seed, position, LONGEST_FOREGONE_CARDS if foregone else LONGEST_GAME_CARDS)


def _split(options: Sequence[str]) -> list[str]:
    return [part for option in options for part in option.strip(", ").split(",")]


def _read_deal(text: str, players: int | None) -> Position:
    with located("--deal"):
        position = parse_deal(text)
    if players not in (None, len(position.hands)):
        raise RatscrewError(
            f"--deal has {len(position.hands)} hands, but --players is {players}", "Leave --players out."
        )
    return position


def _read_head_starts(typed: Sequence[str], seats: int) -> dict[int, HeadStart]:
    levels: dict[str, HeadStart] = {**HEAD_STARTS_MS, AUTO: AUTO}
    given: dict[int, HeadStart] = {}
    for text in typed:
        found = re.fullmatch(r"\s*(\d{1,3})\s*[=:]\s*(?:(\d{1,9})\s*(?:ms)?|([a-z]+))\s*", text.lower())
        if not found:
            raise RatscrewError(
                f"--head-start {quoted(text)} will not do", "Write SEAT=LEVEL or SEAT=MS: 1=auto, 2=step, 3=120."
            )
        seat, level = int(found[1]), found[3]
        if not 1 <= seat <= seats:
            raise RatscrewError(f"--head-start: there is no seat {seat}", f"Seats count from 1 to {seats}.")
        if seat in given:
            raise RatscrewError(f"--head-start: seat {seat} is given twice", "Remove one.")
        if level and level not in levels:
            raise RatscrewError(f"--head-start: there is no level {quoted(level)}", did_you_mean(level, levels))
        if not level and int(found[2]) > LONGEST_FIXED_MS:
            raise RatscrewError(f"--head-start: {found[2]} ms is too long", f"Give 0 to {LONGEST_FIXED_MS}, or auto.")
        given[seat] = levels[level] if level else int(found[2])
    return given

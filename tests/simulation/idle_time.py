"""How long a party night's guests hold no cards: `python -m tests.simulation.idle_time`."""

from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from ratscrew.box.party.night_rules import rules_of
from ratscrew.box.party.night_state import Night
from ratscrew.cpu_players.cpu_seats import seat_cpus
from ratscrew.match.player import Player
from ratscrew.simulation.play import SimulationSetup, play_out, set_up_game

MIXED = ("casual", "sharp", "steady", "steady", "sharp", "lightning", "steady", "sharp")  # the slowest is first


class TableFigures(NamedTuple):
    idle: list[float]  # for each game, the share of all the guests' time that was spent with no cards
    slowest_idle: list[float]
    wins: list[int]  # by seat


def table_figures(rules, seats, games):
    players = tuple(Player(seat, "", cpu) for seat, cpu in enumerate(MIXED[:seats], 1))
    figures = TableFigures([], [], [0] * seats)
    for number in range(games):
        referee, seed = set_up_game(SimulationSetup(rules, players), number)
        seat_cpus(referee, players, seed)
        idle_ns = watch_hands(referee)
        figures.wins[play_out(referee).winner - 1] += 1
        figures.idle.append(fmean(idle_ns.values()) / referee.now_ns)
        figures.slowest_idle.append(idle_ns[1] / referee.now_ns)
    return figures


def watch_hands(referee):
    """The time for which each seat has had no cards, which goes on being added to."""
    hands, idle_ns = referee.game.hands, dict.fromkeys(referee.game.seats, 0)
    since_ns, empty = 0, []

    def hear(fact):
        nonlocal since_ns, empty
        for seat in empty:
            idle_ns[seat] += referee.now_ns - since_ns
        since_ns, empty = referee.now_ns, [seat for seat in hands if not hands[seat]]

    referee.listeners.append(hear)
    return idle_ns


def with_interval(shares):
    return f"{fmean(shares):.1%} ±{1.96 * stdev(shares) / sqrt(len(shares)):.1%}"


if __name__ == "__main__":
    for count in (2, 4, 6, 8):
        found = table_figures(rules_of(Night(count)), count, 200)
        print(f"{count} seats: {with_interval(found.idle)}, slowest {with_interval(found.slowest_idle)}, {found.wins}")

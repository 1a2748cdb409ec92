"""Plays one game between CPU players on a virtual clock."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple

from ratscrew.clock import MS, SECOND
from ratscrew.cpu_players.cpu_seats import seat_cpus
from ratscrew.engine.events import Ending
from ratscrew.engine.game import GameEngine
from ratscrew.engine.position import Position, deal
from ratscrew.engine.rules import RuleSet
from ratscrew.match.auto_head_start import auto_head_starts
from ratscrew.match.player import Player
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.referee.referee import Referee, RefereeOptions

LONGEST_GAME_CARDS = 20_000  # over four hours at the normal pace
SCREEN_LAG_NS = 20 * MS
FOR_EVER_NS = 2**62


@dataclass(frozen=True)
class SimulationSetup:
    rules: RuleSet
    players: tuple[Player, ...]  # a CPU in every seat, seat 1 first
    seed: int = 0
    position: Position | None = None  # a typed deal, which every game starts from
    give_up_cards: int = LONGEST_GAME_CARDS


class GameResult(NamedTuple):
    winner: int  # 0 for nobody
    ending: Ending | None  # None if it was given up
    cards: int
    piles: int
    minutes: float


def set_up_game(setup: SimulationSetup, number: int) -> tuple[Referee, int]:
    """The referee of game `number`, and a seed for its players. They are the same on any core."""
    rng = Random(f"game {number} {setup.seed}")
    position = setup.position or deal(setup.rules, len(setup.players), rng)
    options = RefereeOptions(
        seed=rng.getrandbits(64),
        head_starts_ns={player.seat: player.head_start_ms * MS for player in setup.players},
        appears=lambda laid_ns: laid_ns + SCREEN_LAG_NS,
    )
    referee = Referee(GameEngine(setup.rules, position), options)
    if any(player.auto_head_start for player in setup.players):  # otherwise a MatchState would only cost time
        state = MatchState(MatchSetup(setup.rules, position, setup.players, options.seed))
        referee.options = replace(options, next_head_starts=partial(auto_head_starts, state))
        referee.listeners.append(state.apply)
    return referee, rng.getrandbits(64)


def play_out(referee: Referee, give_up_cards: int = LONGEST_GAME_CARDS) -> GameResult:
    game = referee.game
    while not game.ending and game.cards_laid < give_up_cards:
        if not referee.step(FOR_EVER_NS):
            raise AssertionError(f"nobody moved after card {game.cards_laid}")
    minutes = referee.clock.played_ns(referee.now_ns) / (60 * SECOND)
    return GameResult(game.winner, game.ending, game.cards_laid, game.piles_taken, minutes)


def play_game(setup: SimulationSetup, number: int) -> GameResult:
    referee, seed = set_up_game(setup, number)
    seat_cpus(referee, setup.players, seed)
    return play_out(referee, setup.give_up_cards)

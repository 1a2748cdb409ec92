"""The experiments behind "Games" in docs/measurements.md: `python -m tests.simulation.figures`."""

from dataclasses import replace
from itertools import pairwise, product
from random import Random
from statistics import NormalDist, median

from ratscrew.cpu_players.cpu_seats import CpuSeats, make_brain
from ratscrew.cpu_players.profiles import STRENGTHS
from ratscrew.cpu_players.reflex import ReflexBrain
from ratscrew.formats.rules_file import load_rules
from ratscrew.match.player import Player
from ratscrew.referee.facts import Ruling, Shown, Taken, Verdict
from ratscrew.simulation.play import SimulationSetup, play_out, set_up_game
from ratscrew.simulation.summary import win_rate

SHARP = STRENGTHS["sharp"]
FLAWLESS = replace(SHARP, usual_ms=400, spread_ms=40, tail_ms=0, misses=0, blunders=0)
# A six-year-old who needs a second to be sure, misses a third of the patterns, and flips unhurriedly.
CHILD = replace(SHARP, usual_ms=850, spread_ms=150, tail_ms=250, misses=0.33, blunders=0.03, stop_ms=350, dawdle_ms=900)


def cpu(name):
    return lambda seat, referee, seed: make_brain(Player(seat, "", name), referee.game.rules, seed)


def honest(strength):
    return lambda seat, referee, seed: ReflexBrain(seat, referee.game.rules, strength, Random(f"{seat} {seed}"))


def play(rules, makers, games, listener=None, auto=(), **keys):
    """Outcomes of games in which each seat's brain comes from a maker: `cpu`, `honest` or `Scheme.player`."""
    rules, seats = replace(load_rules(rules) if isinstance(rules, str) else rules, **keys), range(1, len(makers) + 1)
    setup = SimulationSetup(rules, tuple(Player(seat, "", auto_head_start=seat in auto) for seat in seats))
    outcomes = []
    for number in range(games):
        referee, seed = set_up_game(setup, number)
        CpuSeats(referee, [make(seat, referee, seed) for seat, make in enumerate(makers, 1)])
        if listener:
            referee.listeners.append(listener)
        outcomes.append(play_out(referee))
    return outcomes


def wins(rules_name, makers, games, **more):
    """Seat 1's."""
    return win_rate(sum(outcome.winner == 1 for outcome in play(rules_name, makers, games, **more)), games)


def median_cards(players, games):
    return median(outcome.cards for outcome in play("standard", [honest(FLAWLESS)] * players, games))


def with_share_of_slaps(share, games):
    """Seat 1's true share of slaps, its share of games, and the share of patterns that anyone slapped."""
    lead_ms = NormalDist().inv_cdf(share) * FLAWLESS.spread_ms * 2**0.5
    quicker = replace(FLAWLESS, usual_ms=FLAWLESS.usual_ms - lead_ms)
    rules, facts = load_rules("standard"), []
    outcomes = play("standard", [honest(quicker), honest(FLAWLESS)], games, facts.append)
    winners = [fact.seat for fact in facts if isinstance(fact, Ruling) and fact.verdict is Verdict.WON]
    patterns, pile = 0, []
    for fact in facts:
        if isinstance(fact, Shown):
            pile.append(fact.card)
            patterns += any(pattern.matches(pile) for pattern in rules.in_play)
        elif isinstance(fact, Taken):
            pile = []
    won = win_rate(sum(outcome.winner == 1 for outcome in outcomes), games)
    return winners.count(1) / len(winners), won, len(winners) / patterns


def show(label, won):
    print(f"{label}: {won.rate:.1%} ({won.low:.1%} to {won.high:.1%})", flush=True)


def main():
    for players in (2, 3, 4):
        print(f"median cards, {players} players: {median_cards(players, 1500)}", flush=True)
    for share in (0.55, 0.70):
        true_share, won, _ = with_share_of_slaps(share, 1500)
        show(f"games to the winner of {true_share:.1%} of slaps", won)
    for rules_name, style in product(("standard", "party"), ("gambler", "memoriser")):
        show(f"{rules_name}, {style} against reflex", wins(rules_name, [cpu(f"sharp:{style}"), cpu("sharp")], 500))
    for weaker, stronger in pairwise(STRENGTHS):
        show(f"standard, {stronger} against {weaker}", wins("standard", [cpu(stronger), cpu(weaker)], 500))
    show("kids, a modelled child against gentle", wins("kids", [honest(CHILD), cpu("gentle")], 500))


if __name__ == "__main__":
    main()

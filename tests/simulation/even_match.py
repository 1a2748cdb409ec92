"""The experiments behind "Even matches" in docs/measurements.md: `python -m tests.simulation.even_match`."""

from dataclasses import replace
from itertools import product

from ratscrew.cpu_players.reflex import ReflexBrain
from tests.simulation.figures import CHILD, Masher, cpu, kind, show, wins

PARENT = cpu("sharp")  # 500 ms
MASHED_GAMES = 200
MISSES = {"none": 0, "a third": 1 / 3}


def child(mean_ms, misses):
    """`CHILD`, quicker or slower all through."""
    scale = mean_ms / (CHILD.usual_ms + CHILD.tail_ms)
    times = {key: scale * getattr(CHILD, key) for key in ("usual_ms", "spread_ms", "tail_ms")}
    return kind(ReflexBrain, replace(CHILD, misses=misses, **times))


class LetsSmallPilesGo(ReflexBrain):
    def slap_after_ms(self, view):
        return None if view.pattern and len(view.pile) <= 3 else super().slap_after_ms(view)


class DawdlesOnSmallPiles(ReflexBrain):
    def slap_after_ms(self, view):
        after_ms = super().slap_after_ms(view)
        return after_ms and after_ms + 450 * (len(view.pile) <= 3)


class DawdlesAtFirst(ReflexBrain):
    patterns = 0

    def slap_after_ms(self, view):
        self.patterns += view.pattern
        after_ms = super().slap_after_ms(view)
        return after_ms and after_ms + 450 * (self.patterns <= 3)


SANDBAGGERS = (LetsSmallPilesGo, DawdlesOnSmallPiles, DawdlesAtFirst)


def masher_wins(rules_name, seats, games, **keys):
    return wins(rules_name, [kind(Masher)] + [PARENT] * (seats - 1), games, **keys)


def main(games=500):
    for cheat in SANDBAGGERS:
        show(f"{cheat.__name__} against an equal", wins("kids", [kind(cheat), PARENT], games, auto=[1]))
    for mean_ms, misses in product((700, 1400, 1050), MISSES):
        table = [child(mean_ms, MISSES[misses]), PARENT]
        show(f"a child of {mean_ms} ms who misses {misses}", wins("kids", table, games, auto=[1]))
    for auto in ([1], [1, 2]):
        show(f"equal parents, auto on {auto}", wins("kids", [PARENT] * 2, games, auto=auto))
        show(f"equal children, auto on {auto}", wins("kids", [child(1050, 1 / 3)] * 2, games, auto=auto))
    show("the quickest child, no head start", wins("kids", [child(700, 0), PARENT], games))
    for rules, seats in product(("kids", "snap"), range(2, 7)):
        show(f"{rules}, mashing at {seats} seats", masher_wins(rules, seats, MASHED_GAMES))
    show("kids with a sit-out of 3, mashing at 6 seats", masher_wins("kids", 6, MASHED_GAMES, sit_out_cards=3))


if __name__ == "__main__":
    main()

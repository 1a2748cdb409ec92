"""No scheme pays in the games that the box deals by itself. The games are seeded."""

import pytest

from ratscrew.box.party.night_rules import rules_of
from ratscrew.box.party.night_state import Night
from ratscrew.match.twists import PICTURE_TWISTS, TWISTS, twisted
from ratscrew.practice.opponents import OPPONENTS
from tests.simulation.figures import SHARP, cpu, wins
from tests.simulation.league import SANDBAGGERS, SCHEMES, fair_shares, sandbagger_shares, schemer_shares
from tests.simulation.schemers import Scheme

slow = pytest.mark.slow
# In Snap there are no challenges, and nobody runs out of cards.
SNAP_SCHEMES = [each for each in SCHEMES if not any(word in str(each) for word in ("chance", "challenge", " cards"))]
NIGHT_SCHEMES = [Scheme(("on big piles",)), Scheme(("with few cards",)), SCHEMES[-1]]


def check(shares, most, label):
    print(f"{label}: {shares}")
    assert shares.mean <= most and shares.surely_above <= most


@pytest.mark.parametrize("scheme", [Scheme(("on every card",)), Scheme(mashes=True)], ids=str)
def test_wild_slapping_loses_a_quick_game(scheme):
    assert wins("party", [scheme.player(SHARP), cpu("sharp")], 15).high < 0.5


@slow
@pytest.mark.parametrize(
    ("rules", "scheme"),
    [*((rules, each) for rules in ("party", "kids") for each in SCHEMES), *(("snap", each) for each in SNAP_SCHEMES)],
    ids=str,
)
def test_no_scheme_pays(rules, scheme):
    check(schemer_shares(rules, scheme), 1.15, f"{rules}, {scheme}")


@slow
@pytest.mark.parametrize("scheme", SANDBAGGERS, ids=str)
@pytest.mark.parametrize("rules", ["kids", "snap"])
def test_holding_back_buys_little_in_an_even_match(rules, scheme, request):
    if (rules, scheme.holds_back) == ("snap", "plays a small child at first"):
        reason = "at two seats it cannot be told from a small child, who needs every race: docs/fairness.md"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    check(sandbagger_shares(rules, scheme), 1.35, f"even {rules}, {scheme}")


@slow
@pytest.mark.parametrize(
    ("preset", "twist"),
    [*(("party", each) for each in ("", *TWISTS)), ("expert", ""), *(("snap", each) for each in PICTURE_TWISTS)],
)
@pytest.mark.parametrize("scheme", NIGHT_SCHEMES, ids=str)
def test_no_scheme_pays_on_a_party_night(preset, twist, scheme):
    rules = twisted(rules_of(Night(2, rules=preset)), twist)
    shares = fair_shares(rules, [scheme.player(SHARP)], (2, 6))
    check(shares, 1.15, f"a night of {preset} with {twist or 'no twist'}, {scheme}")


@slow
@pytest.mark.parametrize("opponent", OPPONENTS[1:], ids=lambda each: each.name)
def test_honest_play_climbs_the_ladder_best(opponent):
    def won(scheme):
        return wins(opponent.rules, [scheme.player(SHARP), cpu(opponent.cpu)], 200)

    honest = won(Scheme())
    for scheme in (Scheme(("on every card",)), Scheme(("on small piles",)), Scheme(mashes=True)):
        assert won(scheme).rate <= honest.rate, scheme
    assert won(Scheme(("on big piles",))).low <= honest.high


@slow
@pytest.mark.parametrize(
    ("rules", "seats", "scheme", "without"),
    [
        ("standard", 2, Scheme(("on its challenge's last chance",)), {}),
        ("kids", 8, Scheme(("on every card",)), {"sit_out_share": 0}),
        ("party", 4, Scheme(stalls=True), {"slow_flip_ms": 0}),
    ],
    ids=str,
)
def test_the_league_finds_each_loophole_when_its_key_is_off(rules, seats, scheme, without):
    assert fair_shares(rules, [scheme.player(SHARP)], [seats], games_a_seat=120, **without).mean > 1.15

"""A tie for the final, settled at the buttons."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from ratscrew.box.party import rota
from ratscrew.box.party.night_state import Finish, Guest, Night
from ratscrew.practice.slap_off import SPOILT_MS, slap_off_pile
from ratscrew_display.painter import Painter
from tests.box.party.support import begin_heat, called, heat, slap_double
from tests.box.party.test_night_state import box, night
from tests.display.support import text_faults


def tied(party):
    """Ana, Cy and Ed have each won their one game, and the final has two seats."""
    tonight = rota.call(Night(2, 1, guests=tuple(map(Guest, ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")))))
    while tonight.stage == "game":
        tonight = rota.finish(tonight, [Finish(each.name, each.seat, each.seat, 0) for each in tonight.called])
    party.box.night_store.keep(tonight)
    party.loop.mode = party.flow.party.go_on()
    return party.wait(100)


def results(party):
    return [(name, result) for name, result, _ in party.scene.rows]


def test_three_tie_on_two_seats_and_the_power_goes_between_heats_and_during_one():
    with box() as party:
        assert (tied(party).scene.title, called(party)) == ("A slap-off", {1: "Ana", 2: "Cy"})
        assert party.scene.foot == "3 guests are tied for 2 places in the final"
        assert results(heat(party, 400)) == [("Ana", "Waiting"), ("Cy", "Waiting"), ("Ed", "Still to slap")]
        ana, cy = (time.ms for time in night(party).slap_offs)
        assert 400 <= ana <= 600 and cy == ana + 40
    with box() as party:
        assert called(party.start()) == {1: "Ed"}
        slap_double(begin_heat(party), 1)
    with box() as party:
        assert results(heat(party.start(), 200)) == [("Ed", "In the final"), ("Ana", "In the final"), ("Cy", "Out")]
        frames = {(type(frame.scene), getattr(frame.scene, "clock", "")): frame for frame in party.desk.frames}
        assert party.start().scene.title == "The final" and set(called(party).values()) == {"Ana", "Ed"}
    painter = Painter((800, 480))
    for frame in frames.values():
        painter.paint(replace(frame, layout="table"), 0)
        assert text_faults(painter) == [], frame.scene


def test_slapping_at_every_card_loses_and_one_mistake_does_not():
    with box() as party:
        begin_heat(tied(party))
        for number in range(3):
            pile = party.loop.mode.pile
            party.until(lambda pile=pile: pile.referee.seen)
            party.wait(200).slap(1, *([2] if number == 0 else []))
            slap_double(party, 1, 2)
        ana, cy = (time.ms for time in night(party).slap_offs)
        assert ana == SPOILT_MS and cy < 500
        assert party.scene.rows[1] == ("Ana", "Waiting", "Missed")


def test_start_pauses_after_the_pile_whose_times_stand_and_the_other_guest_may_object_to_ending():
    with box() as party:
        slap_double(begin_heat(tied(party)), 2)
        slap_double(party.start(), 2)
        assert party.scene.title == "Paused"
        party.choose("End the match").wait(1000).slap(2).until(lambda: hasattr(party.loop.mode, "pile"))
        slap_double(party, 1, 2)
        assert [time.ms == SPOILT_MS for time in night(party).slap_offs] == [True, False]


def test_a_pile_ends_in_its_only_double_and_no_card_is_a_good_guess():
    rng = Random(1)
    piles = [slap_off_pile(rng) for _ in range(1500)]
    for pile in piles:
        assert [a.rank == b.rank for a, b in pairwise(pile)] == [False] * (len(pile) - 2) + [True]
        assert len(set(pile)) == len(pile)
    for length in range(2, 11):
        assert sum(len(pile) == length for pile in piles) / sum(len(pile) >= length for pile in piles) < 0.22

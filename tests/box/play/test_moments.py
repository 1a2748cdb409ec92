"""Each thing that can happen looks and sounds like what it is, for the person that it happens to."""

import pytest

from ratscrew.box.play.slow_motion import SlowMotion
from ratscrew.match.player import Player, guest
from ratscrew_display.scene import Cue, Winner
from tests.box.support import Party

CPU_AND_ME = (Player(1, "Anubis", "casual:reflex"), guest(2))


@pytest.fixture
def party():
    with Party(records=False) as party:
        yield party


def test_a_slap_that_nobody_contests_is_timed_on_its_seat_and_in_the_middle(party):
    scene = party.deal("5 2 4 / 5 3 6").lay(1, 2).slap(2).scene
    (only,) = scene.photo_finish.finishers
    assert [seat.time for seat in scene.seats[:2]] == ["", only.label] and only.label.endswith(" ms")
    assert party.wait(2500).lay(2).scene.seats[1].time == ""


def test_a_challenge_and_a_slap_in_have_sounds_of_their_own(party):
    party.deal("K 2 4 / K 3 6").lay(1, 2).slap(3)
    assert party.ear.heard[-3:] == [Cue("challenge", 1), Cue("challenge", 2), Cue("slap in", 3)]
    assert party.scene.sweep.celebrate and party.scene.sweep.shares == ((3, 2),)


def test_a_lone_players_loss_is_not_celebrated(party):
    party.deal("J 2 / 6 4", players=CPU_AND_ME, piles=1).until(lambda: party.scene.pile)
    party.lay(2).until(lambda: party.scene.call)
    assert [seat.mood for seat in party.scene.seats[:2]] == ["glad", "glum"]
    party.until(lambda: isinstance(party.scene, Winner))
    assert not party.scene.celebrate and party.wait(40).ear.heard[-2:] == [Cue("lose"), Cue("defeat")]


def test_between_people_a_challenge_is_won_by_one_and_lost_by_the_other(party):
    party.deal("J 2 / 6 4").lay(1, 2).until(lambda: party.scene.call)
    assert (party.scene.call.headline, party.scene.seats[1].mood) == ("CHALLENGE WON", "glum")


@pytest.mark.parametrize("rules", ["kids", "snap"])
def test_a_childs_wrong_slap_is_met_gently(party, rules):
    call = party.deal("5 2 / 6 3", rules).lay(1).slap(2).scene.call
    assert (call.headline, call.tone, party.ear.heard[-1]) == ("OOPS!", "warn", Cue("oops", 2))


def test_the_last_seconds_tick_and_end_with_a_bell(party):
    party.deal("2 4 6 8 / 3 5 7 9", minutes=0.2).lay(1)
    assert party.scene.clock.last_seconds is None and party.wait(2000).scene.clock.last_seconds == 10
    names = [cue.name for cue in party.wait(10_000).ear.heard if cue.name in ("tick", "bell")]
    assert names == ["tick"] * 10 + ["bell"]


def test_hints_leave_after_the_first_round_and_return_when_someone_hesitates(party):
    assert party.deal("2 4 6 / 3 5 7").scene.hints
    assert not party.lay(1, 2).scene.hints
    assert party.wait(2500).scene.hints and not party.lay(1).scene.hints


def test_an_automatic_head_start_is_shown_even_at_nought(party):
    seats = party.deal("2 4 / 3 5", players=(Player(1, "Ana", auto_head_start=True), guest(2))).scene.seats
    assert [(seat.auto_head_start, seat.head_start_ms) for seat in seats[:2]] == [(True, 0), (False, 0)]


def test_slow_motion_spends_its_time_on_the_race(party):
    view = party.deal("5 2 / 5 3").lay(1, 2).wait(900).slap(2, 1, apart_ms=3).flow.match.view
    party.loop.mode = SlowMotion(party.box.controls, view, party.flow.lobby)
    lamps = [len(party.wait(100).pins.lit) for _ in range(45)]
    assert lamps.index(1) <= 30 and lamps.count(1) >= 10 and lamps[-1] == 2


def test_face_up_a_panel_keeps_its_edge_when_the_match_starts():
    with Party(mock=True, records=False) as party:
        party.box.settings.override(layout="table")
        party.loop.mode = party.flow.lobby([1, 2])
        in_lobby = party.wait(100).loop.frame.places
        assert party.deal("2 4 / 3 5").loop.frame.places == in_lobby


def test_a_first_matchs_tip_faces_the_person_that_it_is_for():
    with Party() as party:
        scene = party.deal("K 2 4 / 3 5 6").lay(1).scene
        assert (scene.caption, scene.reader) == ("Lay J, Q, K or A, or lose the pile", 2)

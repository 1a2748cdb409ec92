"""Every CPU player is one of the ladder's rats, and its face never tells."""

from dataclasses import replace

from ratscrew.box.match_planner import with_cpus
from ratscrew.match.player import Player
from ratscrew.practice.opponents import OPPONENTS
from tests.box.support import Party


def test_a_cpu_player_is_the_rat_that_plays_like_it():
    assert [with_cpus((), [rat.cpu])[0].name for rat in OPPONENTS] == [rat.name for rat in OPPONENTS]


def test_a_full_table_has_eight_different_names_even_if_a_person_took_a_rats():
    players = with_cpus([Player(1, "crumb")], ["casual:reflex"] * 7)
    assert len({player.name.lower() for player in players}) == 8


def test_each_has_its_own_face_and_a_name_from_an_old_record_has_one_too():
    with Party(records=False) as party:
        face = party.box.controls.seat_panel
        assert [face(1, Player(1, rat.name, rat.cpu)).face for rat in OPPONENTS] == [rat.face for rat in OPPONENTS]
        assert face(2, Player(2, "Anubis", "sharp:reflex")).face


def test_a_face_changes_for_a_pile_and_never_for_a_pattern():
    def table_with(top):
        with Party(records=False) as party:
            party.deal(f"3 {top} 9 / 5 2 2", players=with_cpus([Player(1, "Ana")], ["gentle:reflex"])).lay(1)
            party.until(lambda: len(party.scene.pile) == 2)
            before = party.lay(1).scene
            return replace(before, pile=(), lay=None), [seat.mood for seat in party.slap(1).scene.seats[:2]]

    (double, after_a_win), (nothing, after_a_false_slap) = table_with("5"), table_with("8")
    assert double == nothing
    assert (after_a_win, after_a_false_slap) == (["glad", "calm"], ["glum", "calm"])


def test_the_ring_of_a_seat_that_sits_out_counts_down_to_the_card_that_it_may_slap():
    with Party(records=False) as party:
        party.deal("2 4 6 8 10 / 3 5 7 7 9 9", sit_out_cards=2).lay(1).slap(2)
        rings = [party.scene.seats[1].sit_out] + [party.lay(seat).scene.seats[1].sit_out for seat in (2, 1, 2)]
        assert rings == [(3, 3), (2, 3), (1, 3), (0, 0)] and party.game.may_slap(2, len(party.game.pile))

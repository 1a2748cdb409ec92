"""Matches are kept as they are played, and resumed where they stopped."""

import pytest

from ratscrew.clock import MS, SECOND
from ratscrew.formats.notation import write_deal
from ratscrew.inputs.signals import Button, Press, Role
from ratscrew.match.player import Player, guest
from ratscrew.records import match_log
from ratscrew.records.reading import read_headings, read_match
from ratscrew.records.records import Records
from ratscrew.referee.facts import Hidden, Over, Resumed, Ruling
from tests.records.support import ANN, BO, SHORT, keep, scripted, sit

REST = "deal - / -; 1000 flip 1; 1500 slap 2; 2000 flip 2; 2300 slap 1"


def states(home):
    return [heading.state for heading, _ in read_headings(home, None)]


def on_disk(records):
    """What a power cut would leave once the disk has caught up. Unlike `flush`, this asks for nothing more."""
    assert records._writer.flush(30)


def test_a_match_reads_back_as_it_was_told_with_times_from_its_start(home):
    sitting = keep(home, start_ns=987 * SECOND, best_of=3, wins=(1, 0))
    match = read_match(home, 1)
    assert match.setup == sitting.setup
    assert match.facts == scripted(SHORT)[1]
    assert [press.at_ns // MS for press in match.presses] == [1000, 2000, 2250, 4000, 4500, 5000, 5300, 5302]
    assert match.state == "finished" and Records(home).open_match() is None


def test_nothing_is_created_until_a_match_begins(home):
    records = Records(home)
    records.roster.refresh()
    assert not (records.roster.current.people or records.leaderboard() or records.open_match() or records.take_notice())
    records.close()
    assert not home.exists()


def test_a_power_cut_costs_only_the_pile_in_play(home):
    records = Records(home)
    sit(records).until(4800)
    on_disk(records)
    match = Records(home).open_match()
    assert write_deal(match.position.hands) == "9C 7D 5H 5S / 2D 9D"
    assert match.played_ns == 1250 * MS
    assert match.state().game.position() == match.position


def test_a_resumed_match_is_one_game_in_one_record(home):
    keep(home, until_ms=4800)
    records = Records(home)
    sit(records, REST, resume=records.open_match(), start_ns=5 * SECOND).until(9000)
    records.close()
    facts = read_match(home).facts
    assert states(home) == ["finished"]
    assert [fact.verdict for fact in facts if isinstance(fact, Ruling)] == ["won", "false", "won"]
    assert [type(fact) for fact in facts if isinstance(fact, Hidden | Resumed)] == [Hidden, Resumed]
    assert [fact.at_ns for fact in facts] == sorted(fact.at_ns for fact in facts)
    assert [(each.name, each.matches, each.false_slaps) for each in Records(home).leaderboard()] == [
        ("Ann", 1, 0),
        ("Bo", 1, 1),
    ]


def test_a_match_cut_short_before_its_first_pile_resumes_from_the_deal(home):
    sitting = keep(home, until_ms=2100)
    match = Records(home).open_match()
    assert (match.position, match.played_ns, match.state().game.pile) == (sitting.setup.position, 0, [])


def test_after_an_error_the_match_is_offered_without_a_restart(home):
    records = Records(home)
    first = sit(records).until(4800)
    second = sit(records, REST, resume=records.open_match())
    first.until(9000)  # the old log listens no more
    second.until(9000)
    assert records.open_match() is None
    records.close()
    assert states(home) == ["finished"]
    assert sum(isinstance(fact, Over) for fact in read_match(home).facts) == 1


@pytest.mark.parametrize(
    "text",
    [
        "deal 5H / 5S; 1000 flip 1; 2000 flip 2; 2250 slap 1",
        "set piles 1;" + SHORT,
        "set minutes 0.01;" + SHORT,
        "rules beggar; deal J--/-J-;" + ";".join(f"{n}000 flip {seat}" for n in range(1, 50) for seat in (1, 2)),
    ],
)
def test_a_kill_between_the_last_pile_and_the_end_leaves_no_finished_game_to_resume(home, text):
    records = Records(home)
    sitting = sit(records, text)
    offered = []

    def kill(fact):
        if isinstance(fact, Over):
            on_disk(records)
            offered.append(Records(home).open_match())

    sitting.referee.listeners.insert(0, kill)
    sitting.until(60_000)
    (match,) = offered
    assert sum(match.position.piles_won) == sitting.game.piles_taken - 1


def test_a_pile_that_might_have_ended_the_game_is_saved_when_the_loop_comes_round(home):
    records = Records(home)
    sit(records, "rules beggar; deal J 2 / 3 4; 1000 flip 1; 2000 flip 2").until(9000)
    records.take_notice()
    on_disk(records)
    assert Records(home).open_match().position.piles_won == (1, 0)


def test_the_runner_up_in_the_last_race_is_kept(home):
    records = Records(home)
    sit(records).until(9000)
    on_disk(records)
    assert read_match(home).facts[-1].verdict == "late"


def test_a_new_match_abandons_the_open_one_but_a_demo_does_not(home):
    keep(home, until_ms=3000)
    keep(home, until_ms=4800, demo=True)
    assert not Records(home).open_match().setup.demo
    keep(home)
    assert states(home) == ["abandoned", "open", "finished"]
    assert Records(home).open_match() is None


@pytest.mark.parametrize("restart", [True, False])
def test_a_match_that_is_declined_is_kept_but_not_offered_again(home, restart):
    records = Records(home)
    sit(records).until(3000)
    if restart:
        records.close()
        records = Records(home)
    records.abandon(records.open_match())
    assert records.open_match() is None
    records.close()
    assert states(home) == ["abandoned"] and Records(home).open_match() is None
    assert Records(home).leaderboard() == []


def test_players_resume_as_they_now_sit(home):
    cy = Player(3, "Cy")
    text = (
        "deal 5H 2C / 5S 3C / 4D 6D / ; 500 leave 3; 1000 flip 1; 2000 flip 2; 2200 slap 4; 4000 flip 4; 4500 leave 2"
    )
    keep(home, text, (ANN, BO, cy))
    match = Records(home).open_match()
    assert match.setup.players == (ANN, BO, guest(4))  # Bo left in the pile that is lost, and has his cards back
    assert [len(hand) for hand in match.position.hands] == [2, 2, 0, 2]


def test_a_latecomer_in_the_lost_pile_keeps_the_seat(home):
    keep(home, "deal 5H 2C / 5S 3C / ; 1000 flip 1; 1500 slap 3")
    assert Records(home).open_match().setup.players == (ANN, BO, guest(3))


def test_endless_mashing_does_not_grow_without_end(home, monkeypatch):
    monkeypatch.setattr(match_log, "MOST_PRESSES", 20)
    records = Records(home)
    sitting = sit(records)
    for n in range(100):
        sitting.log.press(Press(Button(Role.FLIP, 2), n))
    sitting.until(9000)
    records.close()
    assert len(read_match(home).presses) == 20
    assert read_match(home).facts == sitting.facts

from contextlib import closing, contextmanager
from itertools import combinations, islice

import pytest

from ratscrew.engine.patterns import BUILT_IN
from ratscrew.engine.rules import RuleSet
from ratscrew.match.player import Player, guest
from ratscrew.practice.progress import Progress
from ratscrew.records.records import Records
from ratscrew.records.roster_store import RosterStore

ANA, BO = Player(1, 'Á."na" 猫'), Player(1, "BO")
STANDARD, DOUBLES = RuleSet(), RuleSet(patterns=("double",))


@contextmanager
def running(home):
    with closing(Records(home)) as records:
        yield Progress(records.roster)
        assert records.flush()


def test_progress_outlasts_a_restart_and_never_goes_back(home):
    with running(home) as progress:
        for rung in (0, 1, 0):
            progress.beat(ANA, rung)
        for rules, typical_ms in ((STANDARD, 450), (STANDARD, 430), (STANDARD, 470), (DOUBLES, 380)):
            progress.drilled(ANA, rules, typical_ms)
    with running(home) as progress:
        ana = Player(4, ANA.name)
        assert [progress.beaten(ana), *(progress.best_drill_ms(ana, r) for r in (STANDARD, DOUBLES))] == [2, 430, 380]


def test_two_running_copies_keep_each_others_progress(home):
    with running(home) as one, running(home) as other:
        one.drilled(ANA, STANDARD, 430)
        other.drilled(BO, STANDARD, 500)
        other.drilled(ANA, STANDARD, 470)
        other.beat(ANA, 2)
    with running(home) as progress:
        assert [progress.best_drill_ms(each, STANDARD) for each in (ANA, BO)] == [430, 500]
        assert progress.beaten(ANA) == 3


def test_nobody_is_dropped_however_many_follow(home):
    with running(home) as progress:
        progress.drilled(ANA, STANDARD, 430)
        for patterns in islice(combinations(BUILT_IN, 3), 10):
            progress.drilled(ANA, RuleSet(patterns=patterns), 500)
        for number in range(101):
            progress.beat(Player(1, f"Guest {number}"), 0)
    with running(home) as progress:
        assert progress.best_drill_ms(ANA, STANDARD) == 430


def test_what_a_guest_did_goes_to_the_name_that_they_take_unless_it_has_progress():
    progress = Progress(RosterStore())
    progress.beat(guest(1), 0)
    assert (progress.beaten(guest(1)), progress.beaten(guest(2))) == (1, 0)
    progress.hand_over(1, ANA)
    assert (progress.beaten(guest(1)), progress.beaten(ANA)) == (0, 1)
    progress.beat(guest(1), 4)
    progress.hand_over(1, ANA)
    assert progress.beaten(ANA) == 1


@pytest.mark.parametrize("text", ["[people.BO]\nbeaten = 9", "[people.BO]\nbeeten = 1", "people = 3", "[people"])
def test_a_bad_file_from_an_earlier_release_is_set_aside_and_said_to_be(home, text):
    home.mkdir()
    (home / "practice.toml").write_text(text)
    with closing(Records(home)) as records:
        assert "practice.toml was set aside" in records.take_notice() and not records.roster.current.people
    assert [path.read_text() for path in home.glob("practice.toml.damaged-*")] == [text]

"""The one-minute drill, as presses. A whole one is over a thousand turns of the loop, so most tests shorten it."""

import pytest

from ratscrew.box.machine import LAPTOP
from ratscrew.box.practice import drill_mode
from ratscrew.clock import SECOND
from ratscrew_display.events import Focus, Key
from ratscrew_display.scene import Briefing, DrillResult, Play, PracticeMenu
from tests.box.practice.support import TURN_MS, at_practice, choose, react, taking, values
from tests.box.support import Party


@pytest.fixture
def short(monkeypatch):
    monkeypatch.setattr(drill_mode, "DRILL_NS", 30 * SECOND)


def figures(party):
    return {each.pattern.name: (each.typical_ms, each.misses, each.false_slaps) for each in party.scene.patterns}


def test_a_minute_gives_a_time_for_each_pattern_and_a_best_that_outlasts_a_restart():
    with at_practice("ANA") as party:
        began_ns = choose(party, "Drill").clock.now_ns()
        assert isinstance(party.scene, Briefing)
        react(party, {1: {"double": 380, "sandwich": 520}.get})
        assert 62 < (party.clock.now_ns() - began_ns) / SECOND < 75
        assert figures(party) == {"double": (380, 0, 0), "sandwich": (520, 0, 0)}
        assert party.scene.verdict == "Now you have a time to beat"
        typical_ms = party.scene.typical_ms
    with at_practice("ANA") as party:
        assert values(party)["Drill"] == f"Best {typical_ms} ms"
        assert [(week.best_ms, week.typical_ms) for week in party.scene.weeks] == [(380, typical_ms)]


@pytest.mark.slow
def test_one_slap_goes_again_and_each_result_is_set_against_the_best(short):
    with at_practice("ANA") as party:
        react(choose(party, "Drill"), {1: taking(450)})
        assert isinstance(party.slap(1).scene, DrillResult), "a hand still in the air does not skip the result"
        react(party.wait(1500).slap(1), {1: taking(430)})
        assert (party.scene.verdict, party.scene.cheered) == ("New best, by 20 ms!", 1)
        react(party.wait(1500).slap(1), {1: taking(470)})
        assert (party.scene.verdict, party.scene.cheered) == ("40 ms off your best of 430", 0)
        assert values(party.start())["Drill"] == "Best 430 ms"


@pytest.mark.slow
def test_misses_go_against_their_pattern(short):
    with at_practice("ANA") as party:
        react(choose(party, "Drill"), {1: {"double": 400}.get})
        assert figures(party)["double"] == (400, 0, 0)
        assert figures(party)["sandwich"][0] is None
        assert figures(party)["sandwich"][1] >= 2


@pytest.mark.parametrize(
    ("hand", "typical_ms"), [(taking(60), None), (lambda pattern: 150, 150)], ids=["too soon", "at every card"]
)
def test_guessing_sets_no_record_and_is_not_charted(short, hand, typical_ms):
    with at_practice("ANA") as party:
        react(choose(party, "Drill"), {1: hand})
        assert (party.scene.typical_ms, party.scene.verdict) == (typical_ms, "Too many false slaps for a record")
        assert sum(false_slaps for _, _, false_slaps in figures(party).values()) >= 3
        party.box.records.flush()
        assert values(party.start())["Drill"] == ""
        assert party.scene.weeks == ()


def test_at_a_table_everyone_is_timed_whoever_wins_the_pile(short):
    with at_practice("ANA", None, "CY") as party:
        party.box.people.give_head_start(1, 500)
        react(choose(party, "Table drill"), {1: taking(900), 2: taking(350), 3: taking(500), 4: taking(200)})
        assert list(values(party).items())[1:-1] == [
            ("1. Player 2", "350 ms"),
            ("2. CY", "500 ms"),
            ("3. ANA", "900 ms"),
        ]
        assert party.scene.name == "Player 2"
        party.wait(1500).flip(3).flip(3)
        assert (party.scene.name, party.scene.typical_ms) == ("CY", 500)
        assert [player.head_start_ms for player in party.box.people.values()] == [500, 0, 0]


def test_nothing_but_the_cards_tells_a_pattern_from_any_other_card(short):
    with at_practice("ANA") as party:
        react(choose(party, "Drill"), {})
        tables = [frame.scene for frame in party.desk.frames if isinstance(frame.scene, Play) and frame.scene.pile]
        tables = [each for each in tables if not (each.call and each.call.headline == "MISSED")]
        assert len(tables) > 20
        assert len({(each.seats, each.owed_to, each.call, each.challenge, each.caption) for each in tables}) == 1


@pytest.mark.parametrize("away", [False, True], ids=["start", "another window"])
def test_a_pause_stops_the_clock_and_costs_no_miss(short, away):
    with at_practice("ANA") as party:
        mode = react(choose(party, "Drill"), {1: taking(400)}, lambda: party.scene.clock.label == "0:20").loop.mode
        party.until(lambda: mode.pile.game.patterns_at(len(mode.pile.game.pile)))
        if away:
            party.box.controls.machine = LAPTOP
            party.desk.events.append(Focus(False))
        left = values(party.wait(200) if away else party.start())["Resume"]
        party.desk.events.append(Focus(True))
        party.wait(5000).slap(1).until(lambda: isinstance(party.scene, Play))
        assert f"{party.scene.clock.label[2:]} s left" == left
        react(party, {1: taking(400)})
        assert figures(party) == {"double": (400, 0, 0), "sandwich": (400, 0, 0)}


def test_a_drill_that_is_ended_keeps_nothing(short):
    with at_practice("ANA") as party:
        react(choose(party, "Drill"), {1: taking(400)}, lambda: party.scene.clock.label == "0:03")
        choose(party.start(), "End the drill")
        assert isinstance(party.scene, PracticeMenu)
        assert party.menu.rows[party.menu.cursor].label == "Drill"
        assert values(party)["Drill"] == ""


def test_on_a_laptop_the_keys_lead_to_a_drill_and_space_is_timed():
    def tap(key):
        party.desk.events.append(Key(key, True))
        party.wait(TURN_MS).desk.events.append(Key(key, False))
        party.wait(TURN_MS)

    with Party(mock=True, turn_ms=TURN_MS) as party:
        tap("space")
        for label in ("Practice", "Drill"):
            for _ in party.wait(700).menu.rows:
                if party.menu.rows[party.menu.cursor].label != label:
                    tap("down")
            tap("return")
        tap("escape")
        assert isinstance(party.wait(700).scene, PracticeMenu)
        tap("return")
        assert isinstance(party.wait(1200).scene, Briefing)
        tap("return")
        assert isinstance(party.scene, Play), "Enter starts at once, as it does before a match"
        pile = party.loop.mode.pile
        party.until(lambda: pile.game.patterns_at(len(pile.game.pile)))
        party.wait(300)
        tap("space")
        assert party.scene.seats[0].status == "325 ms", "a key is timed midway between two turns of the loop"
        tap("escape")
        assert party.scene.title == "Paused"

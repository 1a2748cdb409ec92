from gettext import NullTranslations
from itertools import pairwise

import pytest

from ratscrew import language
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.clock import MS, SECOND
from ratscrew.formats.rules_file import load_rules
from ratscrew.match.player import Player, guest
from ratscrew_display.scene import Briefing, Winner
from ratscrew_display.sound.clip_list import phrase_ms
from tests.box.support import Party
from tests.box.voice.support import said, words

OTTER, ANA = Player(1, "OTTER"), Player(2, "Ana")
DOUBLE = "7H 2C 3C 4C / 7S 9D 8D 6D"


@pytest.fixture
def party():
    with Party(records=False) as opened:
        yield opened


def test_a_pile_is_called_by_pattern_and_by_a_name_that_we_offer_or_else_by_colour(party):
    party.deal("7H 5C 5D 2C 3C / 7S 9D 8D 6D", players=(OTTER, ANA)).lay(1, 2).slap(1).wait(2500)
    party.lay(1, 2, 1).slap(2).wait(1500)
    first, second = said(party)
    assert first.startswith("Double Otter") and second == "Sandwich Blue"


@pytest.mark.parametrize(("apart_ms", "close"), [(8, True), (90, False)])
def test_only_a_close_finish_is_called_one(party, apart_ms, close):
    party.deal(DOUBLE).lay(1, 2).slap(2, 1, apart_ms=apart_ms).wait(2500)
    (call,) = said(party)
    assert (call in ("Photo finish! Blue", "By a whisker! Blue", "That was close! Blue")) == close


def test_a_close_finish_is_called_when_a_head_start_kept_the_race_open(party):
    party.deal(DOUBLE, players=(OTTER, Player(2, "Ana", head_start_ms=75))).lay(1, 2).slap(1, 2, apart_ms=65)
    assert said(party.wait(2500))[0] in ("Photo finish! Blue", "By a whisker! Blue", "That was close! Blue")


def test_a_dead_heat_and_a_latecomer_are_called(party):
    party.deal("7H 5C 2C 3C 4C / 7S 5D 8D 6D 9D").lay(1, 2).slap(1, 2, apart_ms=0).wait(2500)
    party.lay(party.game.turn).lay(party.game.turn).slap(3).wait(1500)
    heat, newcomer = said(party)
    assert heat.startswith("Dead heat!") and newcomer == "A new player! Yellow"


def test_the_last_seconds_and_the_winner_are_called(party):
    party.deal("2H 3H 4H 5H 6H 7H 8H / 9S 10S 9C 2S 10C 3S 3D", minutes=0.2, patterns=["double"], players=(OTTER, ANA))
    party.play_out().wait(3000)
    calls = said(party)
    assert calls[0] == "Ten seconds!" and calls[-1].startswith("We have a winner!")


@pytest.mark.parametrize("voice", ["calls", "cards"])
def test_nothing_that_is_heard_or_its_timing_tells_a_pattern_from_the_same_card_without_one(voice):
    def after_the_third_card(first):
        with Party(records=False) as party:
            party.box.settings.override(voice=voice)
            party.deal(f"{first} 7S 2C 3C / 4D 9D 8D 6D").lay(1, 2).wait(600)
            party.ear.phrases.clear()
            party.lay(1).wait(3500)
            return party.ear.phrases, party.ear.heard, party.game.patterns_at(3)

    *sandwich, made = after_the_third_card("7H")
    *nothing, not_made = after_the_third_card("5H")
    assert made and not not_made and sandwich == nothing


def test_through_a_whole_match_it_is_mostly_quiet_never_overlaps_and_is_never_late():
    with Party(records=False, turn_ms=40) as party:
        cpus = [Player(seat, name, "sharp:reflex") for seat, name in enumerate(("Dozy", "Inky", "Spike"), 1)]
        party.loop.mode = party.flow.play(party.box.planner.deal(load_rules("party"), cpus))
        party.until_playing().ear.phrases.clear()
        piles, began_ns = [], party.clock.now_ns()
        party.flow.match.view.listeners.append(lambda told: told.shares and piles.append(told))
        party.until(lambda: isinstance(party.scene, Winner), 600)
        phrases = [(at_ns, clips) for at_ns, clips in party.ear.phrases if clips]
        assert all(at + phrase_ms(clips) * MS <= then for (at, clips), (then, _) in pairwise(phrases[:-1]))
        assert sum(phrase_ms(clips) for _, clips in phrases) * MS < 0.25 * (party.clock.now_ns() - began_ns)
        assert len({clips[0] for _, clips in phrases}) >= 6
        for at_ns, clips in phrases[:-1]:
            if any(name.startswith("name-") for name in clips):
                latest = [pile for pile in piles if pile.at_ns <= at_ns][-1]
                assert latest.name in words(clips) and at_ns - latest.at_ns < 1.5 * SECOND


def test_snap_has_a_big_word_a_joke_and_a_kind_ending_and_no_numbers(party):
    party.deal("2 4 6 6 / 4 8 8 2 2", "snap", players=(OTTER, guest(2)), minutes=0.25, sit_out_share=0, sit_out_cards=0)
    party.lay(1).slap(2).lay(2, 1).slap(1).play_out().wait(4000)
    calls = said(party)
    assert calls[0] in ("Oops!", "Silly sausage!", "Hey, that tickles!", "Who moved my cheese?")
    assert "Snap! Otter" in calls and "Ten seconds!" not in calls and calls[-1] == "Well played, everyone!"


@pytest.mark.parametrize(("layout", "briefings"), [("table", 1), ("tv", 3)])
def test_a_table_hears_each_rule_once_in_as_many_briefings_as_that_takes(party, layout, briefings):
    party.box.settings.override(layout=layout)

    def briefing():
        party.loop.mode = party.flow.play(party.box.planner.deal(load_rules("party"), (OTTER, ANA)))
        party.until(lambda: isinstance(party.loop.mode, MatchMode))
        assert all(clips for _, clips in party.ear.phrases)  # nothing was cut off
        return said(party)

    sit_out, clock = "Slap wrong, and you sit out. Longer on a big pile.", "Slow flips stop the clock."
    heard = [phrase for _ in range(briefings) for phrase in briefing()]
    assert heard[0] == "Slap doubles and sandwiches." and heard.count(sit_out) == heard.count(clock) == 1
    assert {sit_out, clock}.isdisjoint(briefing())


def test_leaving_the_briefing_stops_the_voice(party):
    party.join(1, 2).start().wait(1200)
    assert isinstance(party.scene, Briefing) and said(party)
    assert [clips for _, clips in party.start().wait(8000).ear.phrases] == [()]


def test_the_attract_screen_and_the_lobby_are_silent(party):
    party.join(1).flip(1).loop.mode = party.flow.attract()
    assert said(party.wait(30_000)) == []


def test_with_no_speaker_the_briefing_does_not_wait_for_the_voice(party):
    party.box.settings.override(layout="tv", voice="cards")
    with_voice = party.join(1, 2).start().scene.count
    party.ear.say = lambda clips: False
    assert party.wait(1200).start().wait(500).start().scene.count == 5 < with_voice


def test_the_lesson_is_read_aloud(party):
    party.join(1).loop.mode = party.flow.lesson(party.flow.lobby)
    party.wait(2500)
    for _ in range(12):
        party.flip(1).wait(600)
    party.slap(1).wait(3000)
    assert said(party)[:3] == [
        "Take turns to lay a card.",
        "Two sevens make a double. Slap it!",
        "The first slap takes the pile.",
    ]


def test_one_row_chooses_the_voice_and_it_is_remembered():
    with Party() as party:
        party.deal(DOUBLE).pause()
        assert party.value("Sound") == "Voice and sounds"
        assert party.choose("Sound").value("Sound") == "Sounds only"
    with Party() as party:
        party.deal(DOUBLE).lay(1, 2).slap(1).wait(2000)
        assert party.ear.heard and party.ear.volume and not party.ear.phrases


def test_in_a_language_with_no_clips_it_is_silent_unless_chosen(party, monkeypatch):
    spanish = NullTranslations()
    monkeypatch.setattr(spanish, "info", lambda: {"language": "es"})
    monkeypatch.setattr(language, "_catalogue", spanish)
    assert said(party.deal(DOUBLE).lay(1, 2).slap(1).wait(2000)) == []
    party.box.settings.change(voice="calls")
    assert said(party.deal(DOUBLE).lay(1, 2).slap(1).wait(2000))

"""An exported script gives exactly the recorded rulings and hands."""

from collections import Counter
from random import Random

import pytest

from ratscrew.clock import MS
from ratscrew.cpu_players.cpu_seats import seat_cpus
from ratscrew.engine.game import GameEngine
from ratscrew.engine.position import deal
from ratscrew.formats.rule_keys import as_keys
from ratscrew.formats.rules_file import PRESETS, load_rules
from ratscrew.inputs.signals import Button, Press, Role
from ratscrew.match.events import Joined, Restarted
from ratscrew.match.player import Player
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.records.excerpt import excerpt
from ratscrew.records.model import Checkpoint
from ratscrew.records.reading import read_match
from ratscrew.records.records import Records
from ratscrew.referee.facts import Barred, HeadStartSet, Hidden, Laid, Left, Over, Penalised, Ruling, Taken
from ratscrew.scripts.export import comparable_facts, export_script
from ratscrew.scripts.parse import parse_script
from ratscrew.scripts.run import run_script
from tests.records.support import ANN, BO, Rabble, Sitting, keep, scripted, sit


def rulings(facts, zero_ns=0):
    found = [fact for fact in facts if isinstance(fact, Ruling)]
    return sorted((ruling.at_ns - zero_ns, ruling.seat, *ruling[1:]) for ruling in found)


def replayed(match, pile=None):
    script = parse_script(export_script(match, pile), "export")
    return script, run_script(script)


def check(folder, preset, seed):
    sitting = Rabble(folder, preset, seed).play()
    live = sitting.game
    match = read_match(folder)
    script, outcome = replayed(match)
    assert as_keys(script.rules) | {"minutes": 0} == as_keys(match.setup.rules) | {"minutes": 0}
    assert rulings(outcome.facts) == rulings(match.facts), (preset, seed)
    assert comparable_facts(outcome.facts) == comparable_facts(match.facts), (preset, seed)
    followed = MatchState.after(match.setup, match.entries).game
    for what in ("hands", "pile", "burned", "strikes", "winner", "ending"):
        assert getattr(outcome.game, what) == getattr(followed, what) == getattr(live, what), (preset, seed, what)
    assert MatchState.after(match.setup, match.entries).head_starts_ns == sitting.state.head_starts_ns
    for pile in range(1, live.piles_taken + 1):
        part, (_, outcome) = excerpt(match, pile), replayed(match, pile)
        after = [entry for entry in part.entries if isinstance(entry, Checkpoint)][-1]
        assert rulings(outcome.facts) == rulings(part.facts, part.start.at_ns), (preset, seed, pile)
        assert outcome.game.hands == GameEngine(match.setup.rules, after.position).hands, (preset, seed, pile)
    return match


def happenings(match):
    for entry in match.entries:
        match entry:
            case Ruling():
                yield entry.reason
            case Taken():
                yield from (entry.take.claim, *["unseen"] * entry.unseen)
            case Hidden():
                yield "lost" if entry.lost else "paused"
            case Penalised(out_of_turn=True):
                yield "out of turn"
            case Barred() | HeadStartSet() | Left() | Joined() | Restarted() | Over():
                yield type(entry).__name__


def test_rowdy_matches_under_every_preset(tmp_path):
    seen = Counter()
    for preset in PRESETS:
        for seed in range(3):
            seen.update(happenings(check(tmp_path / f"{preset}{seed}", preset, seed)))
    wanted = {"head start", "lot", "fewest cards", "scramble", "covered", "false start", "forfeit", "missed pattern"}
    wanted |= {"Barred", "HeadStartSet"}
    assert wanted | {"lost", "paused", "out of turn", "Left", "Joined", "Restarted", "Over"} <= set(seen)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_many_more(tmp_path, preset):
    for seed in range(3, 63):
        check(tmp_path / str(seed), preset, seed)


def test_a_restart_does_not_make_a_short_game_run_out_early(home):
    # The first pile is taken 1.25 s in, and its runner-up comes a second later. The limit is 3 s.
    keep(home, "set minutes 0.05; deal 5H 9C 2C / 5S 9D 3C; 1000 flip 1; 2000 flip 2; 2250 slap 1; 3250 slap 2")
    records = Records(home)
    sitting = sit(records, "deal - / -; 100 flip 1; 900 flip 2; 1200 slap 1", resume=records.open_match()).until(9000)
    records.close()
    game = replayed(read_match(home))[1].game
    assert game.piles_taken == 2 and game.ending is sitting.game.ending is None


def test_an_unfinished_pile_stays_on_the_table(home):
    keep(home, "deal J 2 / 3 4; 1000 flip 1; 2000 flip 2", until_ms=2500)
    for pile in (None, 1):
        game = replayed(read_match(home), pile)[1].game
        assert (len(game.pile), game.owed_to) == (2, 1)


def test_an_export_names_who_got_the_cards_of_a_leaver_who_alone_held_any(home):
    text = "deal 5 6 7 8 / 2 / 3 / ; 1000 flip 1; 2000 flip 2; 3000 flip 3; 3500 leave 1 to 2 3; 4000 flip 2"
    live = keep(home, text, (ANN, BO, Player(3, "Cy")), until_ms=4500).game
    exported = export_script(read_match(home))
    assert "3500 leave 1 to 2 3\n" in exported
    assert replayed(read_match(home))[1].game.hands == live.hands and not live.hands[1]


def test_a_duellists_flip_before_the_start_is_held_until_then(home):
    records = Records(home)
    sitting = sit(records, "rules duel; deal 2 3 / 4 5; 900 flip 1", start_ns=300 * MS)
    sitting.press(Press(Button(Role.FLIP, 1), 200 * MS))
    sitting.until(2000)
    records.close()
    assert [fact.at_ns for fact in read_match(home).facts if isinstance(fact, Laid)] == [0, 900 * MS]
    assert replayed(read_match(home))[1].game.pile == sitting.game.pile


def test_a_slap_just_before_the_next_card_shows_is_exported_faithfully(home):
    records = Records(home)
    script = scripted("deal 5H 9C / 5S 2D")[0]
    setup = MatchSetup(script.rules, script.position, (ANN, BO), 0)
    sitting = Sitting(records, setup, widest_dead_heat_ns=MS, appears=lambda at_ns: at_ns + 20 * MS)
    for role, seat, at_ms in [("flip", 1, 1000), ("flip", 2, 2000), ("flip", 1, 3000), ("slap", 2, 3019.5)]:
        sitting.press(Press(Button(Role(role), seat), round(at_ms * MS)))
    sitting.until(5000)
    records.close()
    match = read_match(home)
    assert sitting.game.piles_taken == 1
    assert comparable_facts(replayed(match)[1].facts) == comparable_facts(match.facts)


def test_a_whole_game_of_snap_exports_with_its_long_hands_and_its_clock(tmp_path):
    rules = load_rules("snap")
    players = (Player(1, "Ann", "sharp"), Player(2, "Kid", "gentle", auto_head_start=True))
    records = Records(tmp_path)
    setup = MatchSetup(rules, deal(rules, 2, Random(1)), players, 1)
    sitting = Sitting(records, setup, appears=lambda at_ns: at_ns)
    seat_cpus(sitting.referee, players, 1)
    assert sitting.until(600_000).game.winner and records.flush()
    records.close()
    match = read_match(tmp_path)
    outcome = replayed(match)[1]
    assert comparable_facts(outcome.facts) == comparable_facts(match.facts)
    assert outcome.game.winner == sitting.game.winner

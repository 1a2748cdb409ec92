"""An `auto` head start, from the race that moves it to the box, the record and the export."""

from ratscrew.clock import MS
from ratscrew.match.player import Player
from ratscrew.match.state import MatchState
from ratscrew.records.reading import read_match, read_standings
from ratscrew.records.records import Records
from ratscrew.referee.facts import HeadStartSet, Reason, Ruling, Taken, Verdict
from ratscrew.scripts.export import comparable_facts, export_script
from tests.box.support import Party
from tests.records.support import ANN, keep, scripted, sit

KID = Player(2, "Kid", auto_head_start=True)
AUTO_ANN = ANN.with_head_start("auto")
DEAL = "rules kids; deal 5 5 5 5 5 5 5 5 / 5 5 5 5 5 5 5 5"


def races(*pairs_ms):
    """A double every ten seconds, and then one more card. A pair is each seat's reaction, or 0 for no slap."""
    lines = [DEAL]
    for pile, pair in enumerate(pairs_ms):
        lines += [f"{10_000 * pile + at} flip {seat}" for at in (1000, 3000) for seat in (1, 2)]
        lines += [f"{10_000 * pile + 3000 + ms} slap {seat}" for seat, ms in enumerate(pair, 1) if ms]
    return ";".join([*lines, *(f"{10_000 * len(pairs_ms) + 1000} flip {seat}" for seat in (1, 2))])


def changes_ms(facts):
    """The seat, head start and par of each change."""
    changes = (fact for fact in facts if isinstance(fact, HeadStartSet))
    return [(fact.seat, fact.head_start_ns // MS, fact.par_ns // MS) for fact in changes]


def winners(facts):
    return [(fact.seat, fact.reason) for fact in facts if isinstance(fact, Ruling) and fact.verdict is Verdict.WON]


def test_a_child_who_is_singled_out_is_helped_from_the_first_race(home):
    assert winners(keep(home, races((600, 2000)), (ANN, KID)).facts) == [(2, Reason.HEAD_START)]


def test_with_auto_on_both_the_first_race_shows_who_is_slower_and_only_they_are_helped(home):
    facts = keep(home, races((500, 900), (500, 900)), (AUTO_ANN, KID)).facts
    assert {seat for seat, _, _ in changes_ms(facts)} == {2}
    assert winners(facts) == [(1, Reason.FIRST), (2, Reason.HEAD_START)]


def test_a_head_start_from_the_last_match_counts_in_the_first_race(home):
    first = keep(home / "first", races((500, 900), (500, 900)), (AUTO_ANN, KID))
    assert winners(keep(home, races((600, 900)), first.state.regulars).facts) == [(2, Reason.HEAD_START)]


def test_a_head_start_ranks_no_slap_as_quicker_than_par():
    def winner(adult_ms, child_ms):
        return winners(scripted(races((adult_ms, child_ms)) + "; 0 head-start 2 1000 par 450")[1])[0]

    assert winner(440, 500) == winner(440, 1400) == winner(460, 1470) == (1, Reason.FIRST)
    assert winner(460, 500) == winner(460, 1400) == (2, Reason.HEAD_START)
    assert winner(440, 430) == (2, Reason.FIRST)


def test_holding_back_further_buys_no_better_par(home):
    pars_ms = [
        changes_ms(keep(home / str(ms), races((500, ms), (520, ms)), (AUTO_ANN, KID)).facts)[-1][2]
        for ms in (800, 1400)
    ]
    assert pars_ms[0] == pars_ms[1] > 0


def test_one_quick_slap_ends_it(home):
    facts = keep(home, races((500, 1300), (500, 1300), (500, 520)), (ANN, KID)).facts
    assert changes_ms(facts)[-2][1] > 0 and changes_ms(facts)[-1] == (2, 0, 0)


def test_par_is_quicker_for_one_who_misses_patterns(home):
    def par_ms(name, *child_ms):
        played = races(*((adult_ms, ms) for adult_ms, ms in zip((500, 520, 480), child_ms, strict=True)))
        return changes_ms(keep(home / name, played, (ANN, KID)).facts)[-1][2]

    assert par_ms("misses", 1000, 0, 0) < par_ms("slaps", 1000, 1000, 1000)


def test_a_rivals_fixed_head_start_is_made_up_too(home):
    facts = keep(home, races((480, 900), (500, 900)), (ANN.with_head_start(300), KID)).facts
    assert winners(facts) == [(1, Reason.FIRST), (2, Reason.HEAD_START)]


def test_an_owed_pile_waits_as_long_with_a_pattern_as_without():
    def collected_ms(second_card):
        lines = f"rules kids; deal J 9 / {second_card} 4; 0 head-start 2 1500; 1000 flip 1; 3000 flip 2"
        return [fact.at_ns // MS for fact in scripted(f'set custom {{lucky = "7"}}; {lines}')[1] if type(fact) is Taken]

    assert collected_ms(7) == collected_ms(8) == [3000 + 1800 + 1500]


def test_a_slow_slap_on_a_covered_pattern_costs_nothing():
    text = "rules kids; deal 5 9 3 / 5 4; 0 head-start 2 1500; 1000 flip 1; 3000 flip 2; 3100 flip 1; 5500 slap 2"
    assert [fact.reason for fact in scripted(text)[1] if isinstance(fact, Ruling)] == [Reason.COVERED]


def test_a_scripts_change_in_mid_pile_waits_for_the_next_pile():
    facts = scripted(races((500, 900), (500, 900)) + "; 2000 head-start 2 1000")[1]
    assert winners(facts) == [(1, Reason.FIRST), (2, Reason.HEAD_START)]


def test_a_resumed_match_goes_on_from_the_races_before_the_cut(home):
    whole = keep(home / "uncut", races((500, 1300), (500, 1100), (500, 1000)), (ANN, KID))
    keep(home, races((500, 1300), (500, 1100)), (ANN, KID))
    records = Records(home)
    resumed = sit(records, races((500, 1000)), resume=records.open_match()).until(60_000)
    records.close()
    match = read_match(home)
    assert changes_ms(match.facts) == changes_ms(whole.facts) and len(changes_ms(match.facts)) >= 3
    assert MatchState.after(match.setup, match.entries).head_starts_ns == resumed.state.head_starts_ns


def test_an_export_has_each_change_and_one_pile_begins_with_the_value_of_its_time(home):
    keep(home, races((500, 1300), (500, 1100), (500, 1000)), (ANN, KID))
    match = read_match(home)
    whole, third = export_script(match), export_script(match, 3)
    _, head_start_ms, par_ms = changes_ms(match.facts)[2]
    assert "Kid (head start auto)" in whole and f"\n0 head-start 2 {head_start_ms} par {par_ms}\n" in third
    assert comparable_facts(scripted(whole)[1]) == comparable_facts(match.facts)


def test_on_the_box_the_child_takes_the_second_pile_and_has_a_row_apart(home):
    with Party() as party:
        party.deal("5 7 9 / 5 7", "kids", (AUTO_ANN, KID), piles=2)
        party.lay(1, 2).slap(1, 2, apart_ms=800).wait(1500)
        assert party.flow.match.state.head_starts_ns == {1: 0, 2: 0}
        party.lay(1, 2)
        assert party.flow.match.state.head_starts_ns[1] == 0 < party.flow.match.state.head_starts_ns[2]
        party.slap(1, 2, apart_ms=800).wait(1000)
        assert party.game.piles_won[2] == 1
        party.play_out()
    assert {(row.name, row.head_start) for row in read_standings(home)[1]} == {("Ann", True), ("Kid", True)}

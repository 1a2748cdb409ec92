"""A night's highlights: what each guest did best, the awards that follow from that, and the closest slap."""

from collections.abc import Callable
from dataclasses import replace as replace_fields
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from ratscrew.box.party.night_state import CloseRace, CloseSlap, Feats, Night
from ratscrew.box.party.standings import final_order
from ratscrew.clock import MS
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.engine.position import Position
from ratscrew.engine.rules import RuleSet
from ratscrew.formats.notation import parse_cards, write_cards
from ratscrew.inputs.signals import Button, Press, Role
from ratscrew.language import tr, tr_plural
from ratscrew.match.player import Player
from ratscrew.match.race_result import RaceResult
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.referee.facts import Reason, Ruling, Verdict
from ratscrew.seats import SEATS

MOST_AWARDS = 4
PODIUM = 3


class NightAward(NamedTuple):
    kind: str  # which picture it has
    title: str
    name: str
    value: str


def with_highlights(night: Night, state: MatchState) -> Night:
    """The night, with what the called table did in the match that it has just played."""
    feats = {each.name: each for each in night.feats}
    for player in state.setup.players:
        feats[player.name] = _add_feats(feats.get(player.name, Feats(player.name)), player, state)
    races = [night.closest, *map(_close_race, state.races)]
    closest = min(filter(None, races), key=lambda race: race.margin_ns, default=None)
    return replace(night, feats=tuple(feats.values()), closest=closest)


def _add_feats(before: Feats, player: Player, state: MatchState) -> Feats:
    slaps = [slap for slap in state.slaps if slap.player == player]
    won = [race for race in state.races if race.winner.player == player]
    times_ms = [slap.ruling.reaction_ns // MS for slap in slaps if slap.is_reaction]
    sizes = state.hand_sizes[player.seat]
    climb = max(size - low for size, low in zip(sizes, accumulate(sizes, min), strict=True))
    return Feats(
        before.name,
        fastest_ms=min(filter(None, [before.fastest_ms, *times_ms]), default=0),
        biggest_pile=max([before.biggest_pile, *(race.shares.get(player.seat, 0) for race in won)]),
        longest_climb=max(before.longest_climb, climb),
        races_won=before.races_won + len(won),
        seconds=before.seconds + sum(bool(race.runner_up and race.runner_up.player == player) for race in state.races),
        false_slaps=before.false_slaps + sum(slap.ruling.verdict is Verdict.FALSE for slap in slaps),
    )


def _close_race(race: RaceResult) -> CloseRace | None:
    """A race as it is stored, if anyone ran the winner close. One that a head start decided was not close."""
    won, second = race.winner, race.runner_up
    if not second or won.head_start_ns or second.head_start_ns:
        return None
    slaps = (CloseSlap(slap.player.name, slap.player.seat, slap.ruling.reaction_ns) for slap in (won, second))
    patterns = tuple(pattern.name for pattern in won.ruling.patterns)
    return CloseRace(write_cards(won.ruling.cards), patterns, tuple(slaps), won.ruling.reason, won.ruling.dead_heat)


def closest_slap(race: CloseRace, rules: RuleSet) -> MatchState:
    """A match in which only this race has been run, for the slow motion to show."""
    rules = replace_fields(rules, patterns=race.patterns, minutes=0)
    players = tuple(Player(slap.seat, slap.name) for slap in race.slaps)
    cards = parse_cards(race.cards)
    hands = tuple(cards if any(player.seat == seat for player in players) else () for seat in SEATS)
    state = MatchState(MatchSetup(rules, Position(hands), players, 0))
    patterns = tuple(BUILT_IN[name] for name in race.patterns)
    verdicts = (Verdict.WON, race.reason), (Verdict.LATE, Reason.BEATEN)
    for slap, (verdict, reason) in zip(race.slaps, verdicts, strict=True):
        press = Press(Button(Role.SLAP, slap.seat), slap.reaction_ns)
        state.apply(Ruling(press, verdict, reason, patterns, cards, slap.reaction_ns, race.dead_heat))
    return state


def night_awards(night: Night) -> list[NightAward]:
    """Each award goes to whoever truly did best at it, but nobody gets two. Those off the podium are served first."""
    podium = [guest.name for guest in final_order(night)[:PODIUM]]
    earned = _earned(night)
    awards: dict[str, NightAward] = {}
    for award in sorted(earned, key=lambda award: award.name in podium):
        if award.name in night.here and award.kind not in (given.kind for given in awards.values()):
            awards.setdefault(award.name, award)
    return list(awards.values())[:MOST_AWARDS]


def _earned(night: Night) -> list[NightAward]:
    """Every award, for each guest who is best at it, alone or not."""

    def best(kind: str, title: str, figure: Callable[[Feats], int], words: Callable[[int], str]) -> list[NightAward]:
        top = max(filter(None, map(figure, night.feats)), default=None)
        holders = (each for each in night.feats if figure(each) == top)
        return [NightAward(kind, title, each.name, words(abs(figure(each)))) for each in holders]

    def cards(count: int) -> str:
        return tr_plural("{count} card", "{count} cards", count)

    def slaps(count: int) -> str:
        return tr_plural("{count} slap", "{count} slaps", count)

    def times(count: int) -> str:
        return tr_plural("{count} near miss", "{count} near misses", count)

    return [
        *best("fastest", tr("Fastest slap"), lambda each: -each.fastest_ms, lambda ms: tr("{ms} ms", ms=ms)),
        *best("biggest", tr("Biggest pile"), lambda each: each.biggest_pile, cards),
        *best("comeback", tr("Biggest comeback"), lambda each: each.longest_climb, cards),
        *best("nearly", tr("So close"), lambda each: each.seconds, times),
        *best("wild", tr("Wildest paw"), lambda each: each.false_slaps, slaps),
        *best("most", tr("Most races won"), lambda each: each.races_won, slaps),
    ]

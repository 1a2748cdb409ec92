"""What is read out before a game: its rules, and at a party the call to the table."""

from collections.abc import Iterable

from ratscrew.box.voice.lines import Say, colour, pattern_name, recorded, who
from ratscrew.box.voice.voice import Voice, Words
from ratscrew.engine.rules import RuleSet
from ratscrew.match.player import Player

MOST_PATTERNS = 4  # that are named


def briefing_script(voice: Voice, rules: RuleSet, players: Iterable[Player], seconds: int) -> list[Words]:
    """The rules that the table has not heard yet, as far as they fit the briefing. The rest wait for the next one.

    Someone who cannot see the briefing is told who is playing, every pattern and every rule, however long that takes.
    """
    if voice.reads_cards:
        at_the_table: Words = Say.PLAYING, *(who(player.seat, player.name) for player in players)
        return [at_the_table, _patterns(rules, in_full=True), *_other_rules(rules)]
    patterns = _patterns(rules, in_full=False)
    script = [] if voice.has_said(patterns) else [patterns]
    for words in _other_rules(rules):
        if not voice.has_said(words):
            fitting = [each for each in (words, words[:1]) if voice.length_ms([*script, each]) <= seconds * 1000]
            script += fitting[:1]
    return script or [patterns]


def _other_rules(rules: RuleSet) -> list[Words]:
    """The most needed first."""
    script: list[Words] = []
    if rules.pictures:
        return script
    if rules.self_paced:
        script.append((Say.FLIP_FOR_BOTH,))
    if rules.in_play and rules.sit_out_share:
        script.append((Say.SIT_OUT, Say.BIG_PILE_LONGER))
    elif rules.in_play and (rules.sit_out_cards or not rules.gentle):
        script.append((Say.SIT_OUT if rules.gentle else Say.BURNS,))
    if rules.minutes and rules.slow_flip_ms:
        script.append((Say.CLOCK_STOPS,))
    if rules.scramble_ms:
        script.append((Say.SCRAMBLE,))
    script.append((Say.RACE_FOR_PILES if rules.piles else Say.MOST_CARDS if rules.minutes else Say.EVERY_CARD,))
    return script


def _patterns(rules: RuleSet, in_full: bool) -> Words:
    if rules.pictures:
        return (Say.SNAP_RULES,)
    names = list(dict.fromkeys(map(pattern_name, rules.in_play)))
    if not names:
        return (Say.NO_SLAPPING,)
    if len(names) == 2 and set(rules.patterns) == {"double", "sandwich"}:
        return (Say.USUAL_PATTERNS,)
    if len(names) > MOST_PATTERNS and not in_full:
        return Say.SLAP_ON, *names[: MOST_PATTERNS - 1], Say.MANY_PATTERNS
    return Say.SLAP_ON, *names


def table_call(players: Iterable[Player], stage: str) -> list[Words]:
    """Each guest's name and seat. A guest whose name was not recorded is called by the seat's colour alone."""
    script: list[Words] = [({"final": Say.FINAL, "slap-off": Say.SLAP_OFF}.get(stage, Say.NEXT_UP),)]
    for player in sorted(players, key=lambda player: player.seat):
        name = recorded(player.name, "name")
        script.append((name, colour(player.seat)) if name else (colour(player.seat),))
    return [*script, (Say.TAKE_YOUR_SEATS,)]


def podium_script(champion: str) -> list[Words]:
    """The podium has no seats, so a champion whose name was not recorded is left to the screen."""
    name = recorded(champion, "name")
    return [(Say.CHAMPION, name) if name else (Say.CHAMPION,), (Say.THANKS,)]

"""People who practise: they watch the screen, and slap a set time after a pattern appears."""

from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.practice.drill_mode import DrillMode
from ratscrew.engine.rules import RuleSet
from ratscrew.formats.notation import parse_cards
from ratscrew.inputs.signals import Button, Role
from ratscrew_display.scene import Play
from tests.box.support import Party

TURN_MS = 50


def in_the_lobby(*names, **options):
    """Seats are joined in order. None is a guest with no name."""
    party = Party(turn_ms=TURN_MS, **options).join(*range(1, len(names) + 1))
    for seat, name in enumerate(names, 1):
        if name:
            party.box.names.give(seat, name)
    return party


def at_practice(*names, **options):
    return choose(in_the_lobby(*names, **options), "Practice")


def choose(party, label):
    party.wait(1600)
    for _ in party.menu.rows:
        if party.menu.rows[party.menu.cursor].label != label:
            party.flip(1)
    assert party.menu.rows[party.menu.cursor].label == label
    return party.slap(1)


def values(party):
    return {row.label: row.value for row in party.menu.rows}


def react(party, hands, until=lambda: False):
    """Play until the drill or the match stops. Each seat's hand is given the name of the pattern on the screen, or
    "" for none, and says after how many ms it slaps, if it does."""
    party.until(lambda: isinstance(party.loop.mode, DrillMode | MatchMode))
    seen = ()
    while isinstance(party.scene, Play) and not until():
        if party.scene.pile and party.scene.pile != seen:
            cards = parse_cards(" ".join(party.scene.pile))
            pattern = next((each.name for each in RuleSet().in_play if each.matches(cards)), "")
            for seat, hand in hands.items():
                if after_ms := hand(pattern):
                    party.press(Button(Role.SLAP, seat), after_ms=after_ms)
            for seat in hands if party.flow.match else ():
                party.press(Button(Role.FLIP, seat), after_ms=600)
        seen = party.scene.pile
        party.wait(TURN_MS)
    return party


def taking(ms):
    return lambda pattern: pattern and ms

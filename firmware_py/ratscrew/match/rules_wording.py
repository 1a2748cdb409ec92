"""A rule set in plain words."""

from ratscrew.engine.cards import JOKER, RANK_NAMES
from ratscrew.engine.rules import RuleSet
from ratscrew.words import counted


def pattern_reminder(rules: RuleSet) -> str:
    titles = [pattern.title.capitalize() for pattern in rules.in_play]
    if len(titles) > 4:
        return f"{' · '.join(titles[:2])} · {len(titles) - 2} more"
    return " · ".join(titles) or "No slapping"


def brief(rules: RuleSet) -> list[str]:
    """What a player must know before the first card: ten short lines at most."""
    lines = [_goal(rules)]
    if any(chances for _, chances in rules.chances) or not rules.pictures:
        lines.append(_challenge(rules))
    if rules.self_paced:
        lines.append("You flip for both. Flip on a pattern and the CPU takes the pile.")
    elif rules.minutes and rules.slow_flip_ms:
        lines.append("A slow flip stops the clock.")
    if rules.in_play:
        lines.append(_penalty(rules))
    if rules.in_play and not rules.pictures:
        lines.append(_slapping_in(rules))
    if rules.scramble_ms:
        lines.append(f"Slaps within {rules.scramble_ms:g} ms of the winner share the pile.")
    if rules.false_start_ms:
        lines.append(f"A slap in a card's first {rules.false_start_ms:g} ms never wins.")
    if rules.out_of_turn == "burn":
        lines.append("Flipping out of turn burns a card.")
    answers = ["A 10 ends a challenge."] * rules.ten_cancels
    answers += ["Run out in a challenge and it is lost."] * (rules.short_payer == "challenger")
    if answers:
        lines.append(" ".join(answers))
    if rules.decks > 1 or rules.jokers or rules.pictures:
        lines.append(_cards(rules))
    return lines


def explain(rules: RuleSet) -> list[str]:
    """`brief`, with the defaults and the pace spelt out."""
    lines = brief(rules)
    if _cards(rules) not in lines:
        lines.insert(0, _cards(rules))
    if rules.sit_out_share and rules.in_play:
        each = "each rival" if rules.pictures else "each card in the pile and each rival"
        lines.append(f"You sit out {counted(rules.sit_out_cards)}, and {rules.sit_out_share:g} more for {each}.")
    if rules.minutes and rules.slow_flip_ms:
        lines.append(f"The clock stops once a card is {rules.slow_flip_ms:g} ms late.")
    if rules.short_payer == "next" and not rules.pictures:
        lines.append("If the payer of a challenge runs out, the next seat pays the rest.")
    if not rules.self_paced:
        lines += [
            f"A card stays on top for {rules.show_ms:g} ms, and an owed pile on the table for {rules.collect_ms:g} ms.",
            f"Play pauses for {rules.pause_ms:g} ms after a slap, and {rules.sweep_ms:g} ms after any other pile.",
        ]
        if rules.in_play:
            lines.append(f"A slap within {rules.grace_ms:g} ms of a pattern being covered costs nothing.")
    return lines


def _cards(rules: RuleSet) -> str:
    if rules.pictures:
        return f"Played with {counted(rules.pictures, 'picture')}, which come at random."
    jokers = f" and {counted(rules.jokers * rules.decks, 'joker')}" if rules.jokers else ""
    return f"Played with {counted(rules.decks, 'deck')}{jokers}."


def _goal(rules: RuleSet) -> str:
    minutes = f"{rules.minutes:g} minute{'s' * (rules.minutes != 1)}"
    if rules.minutes and rules.pictures:
        return f"Most piles after {minutes} wins."
    if rules.minutes and rules.piles:
        return f"Take {counted(rules.piles, 'pile')}, or hold the most cards after {minutes}."
    if rules.minutes:
        return f"Most cards after {minutes} wins."
    return f"First to take {counted(rules.piles, 'pile')} wins." if rules.piles else "Win every card."


def _challenge(rules: RuleSet) -> str:
    faces = [
        ("joker" if rank == JOKER.rank else RANK_NAMES[rank], str(chances))
        for rank, chances in rules.chances
        if chances
    ]
    if not faces:
        return "There are no challenges."
    ranks, counts = zip(*faces, strict=True)
    return f"{', '.join(ranks)} give the next player {', '.join(counts)} chances to lay another."


def _penalty(rules: RuleSet) -> str:
    cards = counted(rules.penalty_cards)
    price = {"burn": f"burns {cards}", "give": f"gives away {cards}", "forfeit": "forfeits the pile"}.get(rules.penalty)
    if not price or (not rules.penalty_cards and rules.penalty != "forfeit"):
        price = "costs no cards"
    sitting = f", and you sit out {counted(rules.sit_out_cards)}" if rules.sit_out_cards else ""
    if rules.sit_out_share:
        sitting = ", and you sit out a few cards" if rules.pictures else ", and you sit out: longer on a big pile"
    return f"A false slap {price}{sitting}."


def _slapping_in(rules: RuleSet) -> str:
    if not rules.slap_in:
        return "With no cards left, you are out."
    return "No cards? Slap back in" + (
        f" ({counted(rules.strikes, 'strike')} and you are out)." if rules.strikes else "."
    )

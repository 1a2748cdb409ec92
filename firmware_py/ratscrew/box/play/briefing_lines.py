"""The rules in a few words each, for the briefing. A line of up to 44 characters can be read from a chair."""

from ratscrew.engine.cards import JOKER, RANK_NAMES
from ratscrew.engine.rules import RuleSet
from ratscrew.language import tr, tr_plural

_USUAL = RuleSet()


def briefing_lines(rules: RuleSet) -> list[str]:
    """How to win, what a false slap costs, and then only what differs from the game that the lesson teaches."""
    lines = [_goal(rules)]
    if rules.in_play:
        lines.append(_false_slap(rules))
    if rules.self_paced:
        lines.append(tr("You flip for both. Never flip on a pattern"))
    elif rules.minutes and rules.slow_flip_ms and not rules.pictures:
        lines.append(tr("A slow flip stops the clock"))
    if not rules.pictures:
        lines += _challenges(rules)
        if rules.fewest_cards:
            lines.append(tr("Short of cards? The leader gives you some"))
        elif rules.in_play and not rules.slap_in:
            lines.append(tr("With no cards left, you are out"))
    if rules.scramble_ms:
        lines.append(tr("Close slaps share the pile"))
    if rules.false_start_ms:
        lines.append(tr("A slap too quick to be real never wins"))
    if rules.out_of_turn == "burn":
        lines.append(tr("Flipping out of turn burns a card"))
    return lines


def _goal(rules: RuleSet) -> str:
    if rules.pictures:
        return tr("Win the most cheese")
    if rules.minutes and rules.piles:
        return tr_plural(
            "Take {count} pile, or the most cards in time", "Take {count} piles, or the most cards in time", rules.piles
        )
    if rules.minutes:
        return tr("Most cards after {minutes} min wins", minutes=f"{rules.minutes:g}")
    if rules.piles:
        return tr_plural("First to {count} pile wins", "First to {count} piles wins", rules.piles)
    return tr("Win every card")


def _false_slap(rules: RuleSet) -> str:
    sits_out, count = rules.sit_out_cards or rules.sit_out_share, rules.penalty_cards
    if rules.penalty == "forfeit":
        return tr("False slap: lose the pile and sit out") if sits_out else tr("False slap: lose the pile")
    if rules.penalty == "none" or not count:
        return tr("False slap: sit out a few cards") if sits_out else tr("A false slap costs nothing")
    if rules.penalty == "give" and sits_out:
        return tr_plural(
            "False slap: give {count} card and sit out", "False slap: give {count} cards and sit out", count
        )
    if rules.penalty == "give":
        return tr_plural("False slap: give {count} card away", "False slap: give {count} cards away", count)
    if sits_out:
        return tr_plural(
            "False slap: burn {count} card and sit out", "False slap: burn {count} cards and sit out", count
        )
    return tr_plural("False slap: burn {count} card", "False slap: burn {count} cards", count)


def _challenges(rules: RuleSet) -> list[str]:
    chances = {rank: count for rank, count in rules.chances if count}
    if not chances:
        return [tr("No challenges")]
    lines = []
    if chances != dict(_USUAL.chances):
        names = {rank: tr("joker") if rank == JOKER.rank else RANK_NAMES[rank] for rank in chances}
        lines.append(
            tr("Chances: {list}", list=" · ".join(f"{names[rank]} {count}" for rank, count in chances.items()))
        )
    if rules.ten_cancels:
        lines.append(tr("A 10 ends a challenge"))
    if rules.short_payer == "challenger":
        lines.append(tr("Run out in a challenge and it is lost"))
    return lines

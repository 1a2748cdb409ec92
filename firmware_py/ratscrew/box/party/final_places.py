"""Who plays the final: the guests with the most points, and the quickest in a slap-off among those who tie."""

from collections.abc import Mapping
from typing import NamedTuple

from ratscrew.box.party.night_state import Night
from ratscrew.box.party.standings import standings

FINALISTS = 4


class FinalPlaces(NamedTuple):
    """How far the places in the final are settled."""

    through: list[str]
    tied: list[str]  # for the places that are left; empty once all are settled
    to_slap: list[str]  # those of `tied` who have still to play the slap-off


def finalists(night: Night) -> int:
    """How many play the final. Someone is always left out, so that the games before it count."""
    return min(FINALISTS, night.seats, max(2, len(night.here) - 1))


def best(scores: Mapping[str, int], places: int) -> tuple[list[str], list[str]]:
    """Who is sure of one of the places, by the highest scores, and who is tied for those that are left."""
    ranked = sorted(scores.values(), reverse=True)
    if len(ranked) <= places:
        return list(scores), []
    sure = [name for name, score in scores.items() if score > ranked[places]]
    tied = [name for name, score in scores.items() if score == ranked[places]]
    return sure, tied if len(sure) < places else []


def final_places(night: Night) -> FinalPlaces:
    """Settles what it can by points, then by slap-off times. Those whose times tie for a place slap off again."""
    places, willing = finalists(night), set(night.here) - set(night.skipping)
    through, tied = best({each.name: each.points for each in standings(night) if each.name in willing}, places)
    slap_off = 0
    while tied:
        times = {name: night.slap_off_times(name) for name in tied}
        if to_slap := [name for name in tied if len(times[name]) <= slap_off]:
            return FinalPlaces(through, tied, to_slap)
        quickest, tied = best({name: -times[name][slap_off] for name in tied}, places - len(through))
        through += quickest
        slap_off += 1
    return FinalPlaces(through, [], [])

"""The parts list buys enough of everything, in whole packs, and the guide quotes its totals."""

import csv
from collections import Counter

import pytest

from hardware.generator.board.plan import lay_out
from tests.hardware.support import GENERATED, ROOT, standard


def listed():
    with (GENERATED / "parts.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_it_has_what_the_board_and_the_shells_have_places_for():
    hub, pod = ({row["part"]: int(row[use] or 0) for row in listed()} for use in ("for the hub", "for each pod"))
    on_board = Counter((part.kind, part.value) for part in lay_out(standard().board).parts)
    assert hub["Capacitor 10 nF"] == on_board["capacitor", "10 nF"] == 14
    assert hub["Resistor 4.7 kΩ"] == on_board["resistor", "4.7 kΩ"] == 13
    assert hub["Seat socket"] == on_board["socket", ""] == 6
    switches = Counter(part.in_pod for part in standard().board.components if part.kind == "switch")
    caps = [sum(piece.kind == "cap" for piece in each) for each in (standard().hub.pieces, standard().pod.pieces(1))]
    assert hub["Start and power buttons"] == switches[False] == caps[0]
    assert pod["Slap button"] + pod["Flip button"] == switches[True] / 6 == caps[1]
    assert hub["Speaker"] == pod["Lamp"] == 1


@pytest.mark.parametrize("pods", [2, 6])
def test_it_buys_the_fewest_whole_packs_that_are_enough(pods):
    for row in listed():
        if row["in a pack"]:
            needed = int(row["for the hub"] or 0) + pods * int(row["for each pod"] or 0)
            packs, in_pack = int(row[f"packs for {pods} pods"]), int(row["in a pack"])
            assert (packs - 1) * in_pack < needed <= packs * in_pack
            assert float(row[f"USD for {pods} pods"]) == pytest.approx(packs * float(row["USD a pack"]))


@pytest.mark.parametrize("pods", [2, 6])
def test_the_total_is_every_seller_with_their_postage_and_the_guide_gives_it(pods):
    rows, column = listed(), f"USD for {pods} pods"
    end = [row["part"] for row in rows].index("Estimated total")
    sellers = {row["seller"] for row in rows[:end]}
    assert sorted(row["seller"] for row in rows[:end] if row["part"] == "Postage") == sorted(sellers)
    total_usd = sum(float(row[column]) for row in rows[:end])
    assert float(rows[end][column]) == pytest.approx(total_usd)
    assert f"${round(total_usd, -1):.0f}" in (ROOT / "docs/build.md").read_text("utf-8")

import pytest

from ratscrew.practice.drill_score import DrillScore, SlapScore


@pytest.mark.parametrize(
    ("caught", "misses", "false_slaps", "counts"),
    [(5, 0, 0, True), (4, 0, 0, False), (6, 6, 0, True), (6, 7, 0, False), (6, 0, 2, True), (8, 0, 3, False)],
)
def test_a_record_takes_five_caught_half_of_those_shown_and_few_false_slaps(caught, misses, false_slaps, counts):
    score = DrillScore(())
    score.total = SlapScore([400] * caught, misses, false_slaps)
    assert score.record_ms == (400 if counts else None)

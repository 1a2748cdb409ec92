from dataclasses import replace

import pygame
import pytest

from ratscrew_display.drawing import text_fitting
from ratscrew_display.scene import Example, Frame
from tests.display.scenes import usual
from tests.display.support import painted, said


@pytest.mark.parametrize("face", ["label", "bold", "shout", "prose", "key"])
@pytest.mark.parametrize("letters", ["ЖЩЮЯжщюяЇЄЂ", "ΔΘΞΨΩλξψά", "ŁŐẨñ"])
def test_each_letter_has_a_shape_of_its_own(face, letters):
    drawn = {pygame.image.tobytes(text_fitting.inked(each, face, 22, "white")[0], "RGBA") for each in letters}
    assert len(drawn) == len(letters) and text_fitting.drawable(letters)


@pytest.mark.parametrize(("name", "warned"), [("Дима", False), ("Σοφία", False), ("Who?", False), ("小明", True)])
def test_a_name_that_cannot_be_drawn_gets_a_warning_and_no_boxes(name, warned):
    briefing = usual(2)["briefing"]
    person = replace(briefing, seats=(briefing.seats[0], replace(briefing.seats[1], name=name)))
    pattern = replace(briefing, patterns=(Example(name, ("5H", "5S")),))
    for scene, whose in ((person, "Seat 2's"), (pattern, "A pattern's")):
        text = said(painted(Frame(scene), (512, 300)))
        assert (f"{whose} name can't be drawn" in text) == warned
        assert ("??" if warned else name.upper()) in text.upper()

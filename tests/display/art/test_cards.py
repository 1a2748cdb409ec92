import pygame
import pytest

from ratscrew_display.art import cards
from ratscrew_display.drawing import text_fitting
from ratscrew_display.drawing.sprite import flat

DECK = ("X", *(rank + suit for rank in cards.RANKS for suit in "SH"))


def pinwheel(picture):
    """Whether its middle square is like itself after a quarter turn, yet unlike its mirror image."""
    side = min(picture.get_size())
    square = pygame.Surface((side, side))
    square.fill("white")
    square.blit(picture, picture.get_rect(center=square.get_rect().center))

    def ink(surface):
        return pygame.mask.from_threshold(surface, "black", (255, 130, 255))

    def like(other):
        return ink(square).overlap_area(ink(other), (0, 0)) > 0.7 * ink(square).count()

    return like(pygame.transform.rotate(square, 90)) and not like(pygame.transform.flip(square, True, False))


@pytest.mark.parametrize("deck", [cards.upright, cards.two_way, cards.small])
def test_no_card_repeats_a_glyph_in_four_turns(deck):
    assert [card for card in DECK if pinwheel(flat(deck(card, 140)))] == []


def test_the_check_finds_a_glyph_in_four_turns():
    picture = pygame.Surface((140, 140))
    picture.fill("white")
    for _ in range(4):
        picture.blit(text_fitting.font("bold", 50).render("J", True, "black"), (10, 60))
        picture = pygame.transform.rotate(picture, 90)
    assert pinwheel(picture)

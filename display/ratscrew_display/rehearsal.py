"""Making the pictures of play before they are needed."""

from collections.abc import Iterator
from typing import Literal

from ratscrew_display.pen import Paper


def rehearse(paper: Paper, layout: Literal["table", "tv"], places: int) -> Iterator[None]:
    yield

"""Egyptian Rat Screw. `Game` and `Rules` are the public API; every module of this package is private."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ratscrew.api import Game, Rules

__version__ = "1.2.0"
__all__ = ["Game", "Rules"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'ratscrew' has no attribute {name!r}")
    from ratscrew import api  # only now, so that commands start without it

    return getattr(api, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

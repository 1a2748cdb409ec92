"""Where each GPIO comes out on the connector, counting from 1 to 40."""

_PI = (27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13)
_PICO = (1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20)  # the pins that the timing board samples


def header_pin(gpio: int, board: bool = False) -> int:
    return (_PICO if board else _PI)[gpio]

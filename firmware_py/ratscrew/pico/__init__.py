"""MicroPython firmware of the timing board. Private."""

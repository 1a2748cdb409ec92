"""Pins, mock pins, the serial board, lamps and the pin map. Private."""

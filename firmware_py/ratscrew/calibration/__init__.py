"""Measurements into delays and debounce times. Private."""

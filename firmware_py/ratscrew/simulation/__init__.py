"""Whole games between CPU players, on the real engine and referee, with no screen. Private."""

"""Edges into presses, presses into rulings, and pacing. Time comes in as an argument. Private."""

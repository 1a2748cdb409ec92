"""Turning a Pi into an appliance, and checking one. Private."""

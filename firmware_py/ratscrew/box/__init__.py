"""The running box: its modes and the one loop. Private."""

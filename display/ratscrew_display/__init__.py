"""The screen and speaker: plain scene values in, pixels and sound out. Private to Ratscrew."""

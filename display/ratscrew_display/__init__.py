"""The screen and speaker: plain scene values in, pixels and sound out. Private to Ratscrew."""

import os

# pygame greets on standard output as it is imported, which would spoil --json.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

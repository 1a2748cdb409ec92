"""The screen and speaker: plain scene values in, pixels and sound out. Private to Ratscrew."""

import os

# As pygame is imported it greets on standard output, which would spoil --json, and names the window after the script.
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Ratscrew")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

"""The announcer: what it says, and when. It speaks in recorded clips, which the display plays."""

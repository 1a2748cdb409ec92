"""The published figures, measured on this machine. docs/performance.md gives the method. Private."""

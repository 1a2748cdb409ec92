"""What Linux knows about USB buttons that the window does not: when each was pressed, and where its lamp is."""

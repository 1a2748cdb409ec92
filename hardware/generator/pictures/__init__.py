"""Everything that is drawn for people to look at. Private."""

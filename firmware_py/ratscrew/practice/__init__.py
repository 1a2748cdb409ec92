"""Getting faster, apart from any screen: the ladder, the drill, the slap-off and personal bests."""

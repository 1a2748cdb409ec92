"""CPU players, who see what a person sees and press like one. Private."""

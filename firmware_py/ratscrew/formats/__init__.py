"""What people type: card notation, rules files and scripts. Private."""

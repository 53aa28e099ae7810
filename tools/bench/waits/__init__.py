"""Every wait of a player's, on a small site and on one a hundred times its size."""

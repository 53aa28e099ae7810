"""The one name that a player has in all of a host's rooms and tournaments."""

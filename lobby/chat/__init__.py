"""Chat, in rooms and beside games."""

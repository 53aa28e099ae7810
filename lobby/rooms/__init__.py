"""Rooms, their members and their hosts."""

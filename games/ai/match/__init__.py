"""Paired matches between two players: `cave match --help`."""

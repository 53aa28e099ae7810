"""Challenges, invitations and quick match."""

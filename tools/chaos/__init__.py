"""Breaks a real site in the middle of games, and checks what that cost the players."""

"""Measures of how well the computer plays and reviews."""

"""Classes: rooms that last, with their pupils' cards, progress and table for the term."""

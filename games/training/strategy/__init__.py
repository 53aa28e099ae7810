"""The strategy guide: short chapters with diagrams, and positions to play."""

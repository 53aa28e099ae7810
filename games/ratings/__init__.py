"""The arithmetic of ratings, in plain Python. games.results stores what it works out."""

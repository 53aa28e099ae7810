"""The picture that a game's link shows in a chat or a feed."""

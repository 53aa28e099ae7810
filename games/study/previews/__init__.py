"""The picture that a link to a game or a puzzle shows in a chat or a feed."""

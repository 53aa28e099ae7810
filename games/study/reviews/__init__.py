"""The computer's review of a finished game: its queue, its words and its page."""

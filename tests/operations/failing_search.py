"""Settings for a server whose every search raises."""

import games.ai.ladder
from cave.settings import *  # noqa: F403

games.ai.choose_move = games.ai.ladder.choose_move_at = lambda position, strength: 1 / 0

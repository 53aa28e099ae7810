from games.ai import LEVELS
from games.models.game_choices import LEVEL_NAMES


def test_the_site_names_the_levels_as_the_computer_does():
    assert {number: level.name for number, level in LEVELS.items()} == LEVEL_NAMES

"""Whether two players may meet. The features above decide, since they know who is in a class."""

from collections.abc import Sequence
from typing import Any

from games.base.refusals import RefusalError
from games.models import Player
from games.players.signals import players_meeting


def names_on_meeting(one: int, other: int) -> dict[int, str]:
    """The names that two players have for each other in place of their own. May refuse."""
    answers: Sequence[tuple[object, Any]] = players_meeting.send(Player, player_ids=(one, other))
    return {player_id: name for _, names in answers for player_id, name in names.items()}


def may_meet(one: int, other: int) -> bool:
    try:
        names_on_meeting(one, other)
    except RefusalError:
        return False
    return True

"""Which of the twelve opponents a player has beaten, and which comes next."""

from collections.abc import Collection

from games.models import Player
from games.models.creatures import CREATURES, Creature


def beaten_by(player: Player | None) -> list[Creature]:
    """From the weakest."""
    keys = set(player.beaten_opponents.values_list("creature", flat=True)) if player else set()
    return [creature for creature in CREATURES if creature.key in keys]


def next_opponent(beaten: Collection[Creature]) -> Creature | None:
    """The one after the strongest that is beaten. After the last, the strongest that is left."""
    strongest = max(map(CREATURES.index, beaten), default=-1)
    candidates = [*CREATURES[strongest + 1 :], *reversed(CREATURES)]
    return next((creature for creature in candidates if creature not in beaten), None)

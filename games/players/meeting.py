"""Who may meet or learn of whom. The features above decide, since they know who is in a class."""

from collections.abc import Collection, Sequence
from copy import copy
from typing import Any

from games.base.refusals import RefusalError
from games.engine import Mark
from games.models import Game, Player
from games.models.player import ANONYMOUS
from games.players.signals import players_meeting, players_shown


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


def hidden_from(viewer: Player | None, player_ids: Collection[int]) -> set[int]:
    """Those whom the viewer must not learn of. Treat each as if there were no such player."""
    if not player_ids:
        return set()
    answers: Sequence[tuple[object, Any]] = players_shown.send(
        Player, viewer_id=viewer.pk if viewer else None, player_ids=player_ids
    )
    return {player_id for _, hidden in answers for player_id in hidden}


def names_for(viewer: Player | None, players: Collection[Player]) -> dict[int, str]:
    """By id, for a list that must keep a row for someone who has since been hidden."""
    hidden = hidden_from(viewer, {player.pk for player in players})
    return {one.pk: str(ANONYMOUS if one.pk in hidden else one) for one in players}


def games_as_seen_by(viewer: Player | None, games: Sequence[Game]) -> list[Game]:
    """A game's link shows its moves to anyone, but a hidden player's seat looks empty."""
    watched = [game for game in games if not (viewer and viewer.pk in game.player_ids)]
    hidden = hidden_from(viewer, {player_id for game in watched for player_id in game.player_ids})
    return [_without(hidden, game) if hidden & game.player_ids else game for game in games]


def game_as_seen_by(viewer: Player | None, game: Game) -> Game:
    return games_as_seen_by(viewer, [game])[0]


def _without(hidden: set[int], game: Game) -> Game:
    """A copy to show, and never to store."""
    shown = copy(game)
    for side in Mark:
        if game.player_id(side) in hidden:
            setattr(shown, side.value, None)
    # Any other tag is an imported record's, and may hold a name too.
    named = [side.name for side in Mark if shown.player_id(side)]
    shown.tags = {tag: text for tag, text in game.tags.items() if tag in named}
    return shown

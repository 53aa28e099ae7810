"""Who may open a player's page. The page and the API both ask here."""

from typing import NamedTuple

from django.http import Http404

from games.models import Player
from games.players.meeting import hidden_from, may_meet
from games.players.queries import id_after_merge
from games.results.queries.rivalries import Score, score_against


class VisiblePlayer(NamedTuple):
    player: Player
    #: The viewer's against them, unless the viewer has no Player or is that one.
    score: Score | None
    is_in_reach: bool


def visible_player_or_404(viewer: Player | None, player_id: int) -> VisiblePlayer:
    """An account's page is public unless they are hidden from the viewer.

    A guest's is only for those who have met them, or may.
    """
    player = Player.objects.filter(pk=id_after_merge(player_id)).first()
    if not player or hidden_from(viewer, [player.pk]):
        raise Http404
    score = score_against(viewer.pk, player.pk) if viewer and viewer != player else None
    is_in_reach = not viewer or may_meet(viewer.pk, player.pk)
    if player.is_guest and not (viewer and (is_in_reach or (score and any(score)))):
        raise Http404
    return VisiblePlayer(player, score, is_in_reach)

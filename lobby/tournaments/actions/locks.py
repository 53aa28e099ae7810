from datetime import datetime

from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.players.actions.players import lock_actor
from lobby.models import Phase, Tournament
from lobby.presence.queries.relations import require_no_pupil
from lobby.tournaments import limits


def lock_tournament(tournament_id: str) -> Tournament | None:
    """Make pairing, scoring and every request about one tournament take turns."""
    return Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()


def lock_for_request(player_id: int, tournament_id: str, *others: int) -> Tournament:
    player = lock_actor(player_id, *others)
    limits.CHANGES.spend(player_id)
    tournament = lock_tournament(tournament_id)
    if tournament and not tournament.room_id:
        require_no_pupil(player)
        return tournament
    if tournament and player.memberships.filter(room=tournament.room_id).exists():
        return tournament
    raise RefusalError(Refusal.NOT_FOUND, _("That tournament was cancelled."))


def require_unfinished(tournament: Tournament, now: datetime) -> None:
    if tournament.phase_at(now) is Phase.OVER:
        raise RefusalError(Refusal.CLOSED, _("The tournament is over."))

from django.db.models import Q

from games.models import Game
from lobby.models import Challenge, ChatLine, Friendship, Membership


def shown_to(player_id: int) -> set[int]:
    """Whose lobby state may hold this player's name or words. Any others follow at a check."""
    lines = ChatLine.objects.filter(author=player_id)
    joined = Membership.objects.filter(player=player_id)
    rooms = Q(room__in=joined.values("room")) | Q(room__in=lines.values("room"))
    games = Game.objects.filter(pk__in=lines.values("game")).values_list("x", "o")
    challenges = Challenge.objects.of(player_id).filter(outcome="")
    friends = Friendship.objects.of(player_id).values_list("asker", "asked")
    pairs = [*games, *challenges.values_list("challenger", "opponent"), *friends]
    return {
        player_id,
        *Membership.objects.filter(rooms).values_list("player", flat=True),
        *(other for pair in pairs for other in pair if other),
    }

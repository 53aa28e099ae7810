from games.models import Player


def id_after_merge(player_id: int) -> int:
    """A page or a link may still name a guest who has since signed in."""
    merged = Player.objects.filter(pk=player_id).values_list("merged_into", flat=True)
    return merged.first() or player_id

"""This feature's part of a player's download."""

from games.models import Player
from games.players.meeting import names_for


def personal_data(player: Player) -> dict[str, object]:
    blocks = player.blocks.select_related("target")
    names = names_for(player, [block.target for block in blocks])
    return {
        "player": {
            "name": player.name,
            "names_as_a_guest": list(player.former_guests.values_list("name", flat=True)),
            "created_at": player.created_at,
            "last_visit": player.last_visit,
            "challenges_from": player.challenges_from,
            "shows_games": player.shows_games,
            "shows_achievements": player.shows_achievements,
            "language": player.language,
            "banned": player.banned,
            "banned_until": player.banned_until,
            "ban_reason": player.ban_reason,
            "muted": player.muted,
            "muted_until": player.muted_until,
            "mute_reason": player.mute_reason,
        },
        "blocks": [{"name": names[block.target_id], "kind": block.kind} for block in blocks],
    }

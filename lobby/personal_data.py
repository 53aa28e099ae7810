"""This app's part of a player's download."""

from games.models import Player
from games.models.player import ANONYMOUS
from games.players.meeting import hidden_from, names_for
from lobby.models import Challenge, Friendship, Room


def personal_data(player: Player) -> dict[str, object]:
    challenges = Challenge.objects.of(player.pk).select_related("challenger", "opponent")
    friendships = Friendship.objects.of(player.pk).select_related("asker", "asked")
    # A report's evidence is other people's words, and one against the player would name its maker.
    reports = player.reports_made.all()
    hidden = hidden_from(player, {report.reported_id for report in reports if report.reported_id})
    people = [one for row in challenges for one in (row.challenger, row.opponent) if one]
    names = names_for(player, [*people, *(row.other_than(player.pk) for row in friendships)])
    classes = Room.objects.classes().filter(memberships__player=player)
    said = "text", "sent_at", "sent_as"
    rooms = player.memberships.values_list("room", "joined_at", "room__host")
    aliases = dict(player.aliases.values_list("host", "name"))
    gave = player.member_aliases.filter(is_given=True)
    entered = "tournament", "name", "state", "joined_at"
    score = "points", "wins", "draws", "losses"
    return {
        "rooms": [
            {"room": code, "joined_at": joined_at, "alias": aliases.get(host_id, "")}
            for code, joined_at, host_id in rooms
        ],
        "aliases": list(player.aliases.order_by("pk").values("name", "is_given", "named_at")),
        "names_you_gave": list(gave.order_by("pk").values("name", "named_at")),
        "private_links": list(player.host_links.values("created_at")),
        "rooms_hosted": list(player.rooms_hosted.values_list("code", flat=True)),
        "classes": list(classes.values("code", "name", "archived", "task", "task_set_at")),
        "removed_from_rooms": list(player.removals.values_list("room", flat=True)),
        "tournaments_hosted": list(player.tournaments_hosted.values("id", "name", "created_at")),
        "tournaments": list(player.entries.values(*entered, *score)),
        "past_rooms": list(player.past_memberships.values("chat", "joined_at", "left_at")),
        "messages": list(player.lines.order_by("pk").values("room", "game", *said)),
        "past_messages": list(player.past_lines.order_by("pk").values("chat", *said)),
        "challenges": [
            {
                "kind": challenge.kind,
                "from": names[challenge.challenger_id],
                "to": challenge.opponent_id and names[challenge.opponent_id],
                "terms": challenge.stored_terms,
                "outcome": challenge.outcome,
                "created_at": challenge.created_at,
            }
            for challenge in challenges.order_by("created_at")
        ],
        "friends": [
            {
                "name": names[friendship.other_than(player.pk).pk],
                "standing": friendship.standing_for(player.pk),
                "asked_at": friendship.asked_at,
                "agreed_at": friendship.agreed_at,
            }
            for friendship in friendships.order_by("asked_at")
        ],
        "friendships_you_declined": list(player.friendships_declined.values("declined_at")),
        "friendships_declined_by_others": list(player.friendships_denied.values("declined_at")),
        "reports_made": [
            {
                "reported_name": ANONYMOUS if report.reported_id in hidden else report.shown_name,
                "reason": report.reason,
                "note": report.note,
                "created_at": report.created_at,
            }
            for report in reports
        ],
    }
